import { type ChangeEvent, useCallback, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { isUnanswered } from '../api/request.ts';
import { type Labels, problemsOf } from './refusals.ts';
import { type Action, useAction } from './use-action.ts';

type TextField<Values> = { [Name in keyof Values]: Values[Name] extends string ? Name : never }[keyof Values];

export interface Binding<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export interface FieldBinding {
  value: string;
  error: string | undefined;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

export interface FormOptions<Values, Result> {
  /** Read once, so that a refetch never disturbs the typing. Name the values as the API names its fields. */
  initial: Values;
  /** Values to start with instead of `initial`, such as typing recovered after a sign-in. */
  typed?: Values;
  labels?: Labels;
  send: (values: Values, key: string) => Promise<Result>;
  /**
   * For when a reply was lost and the values have changed since. The lost attempt is repeated with its key,
   * and this brings its result up to date. Without it, the new values are sent with a new key.
   */
  amend?: (first: Result, values: Values, key: string) => Promise<Result>;
  /** What the form holds after a save. By default, what it was opened with. */
  valuesAfter?: (result: Result) => Values;
  /** Refreshes lists, and says that it is saved. */
  onSaved?: (result: Result, values: Values) => unknown;
  /** Closes the form or leaves its page. It is not called if more was typed while the save was under way. */
  onDone?: (result: Result) => unknown;
  /** False where leaving loses nothing that matters, as in signing in. */
  warns?: boolean;
}

export interface FormState<Values, Result = unknown> extends Omit<Action<Values, Result>, 'mutate'> {
  values: Values;
  change: (changes: Partial<Values> | ((now: Values) => Partial<Values>)) => void;
  /** The props of a text input or a select. */
  field: (name: TextField<Values> & string) => FieldBinding;
  /** The props of a checkbox, a radio group or a picker. */
  bind: <Name extends keyof Values & string>(name: Name) => Binding<Values[Name]>;
  /** A field's error, for inputs that don't use `field`. Errors that no input asks for go to `footError`. */
  errorOf: (path: string) => string | undefined;
  footError: () => string | undefined;
  isChanged: boolean;
  /** Leaving would lose something. */
  isUnsaved: boolean;
  /** Submits, with any values that the pressed button stands for. */
  mutate: (also?: Partial<Values>) => void;
}

export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

export function changedNames<Values extends object>(
  before: Values,
  after: Values,
): (keyof Values & string)[] {
  const names = Object.keys({ ...before, ...after }) as (keyof Values & string)[];
  return names.filter((name) => !isSame(before[name], after[name]));
}

export function pick<Values extends object>(values: Values, names: readonly string[]): Partial<Values> {
  return Object.fromEntries(
    Object.entries(values).filter(([name]) => names.includes(name)),
  ) as Partial<Values>;
}

/** A form's values, from opening to saving. `useEditForm` builds on it, for things that have a version. */
export function useForm<Values extends object, Result>(
  options: FormOptions<Values, Result>,
): FormState<Values, Result> {
  const { labels = {}, send, amend, valuesAfter, onSaved, onDone, warns = true } = options;
  const [saved, setSaved] = useState(options.initial);
  const [values, setValues] = useState(options.typed ?? saved);
  const latest = useRef(values);
  const submitted = useRef(values);
  const unanswered = useRef<{ values: Values; key: string }>(undefined);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
    };
  }, []);

  const change = useCallback<FormState<Values>['change']>((changes) => {
    const now = latest.current;
    latest.current = { ...now, ...(typeof changes === 'function' ? changes(now) : changes) };
    setValues(latest.current);
  }, []);

  async function attempt(wanted: Values, key: string): Promise<Result> {
    const lost = unanswered.current;
    if (amend && lost && lost.key !== key) {
      const repeated = await send(lost.values, lost.key).then(
        (first) => ({ first }),
        (error: unknown) => {
          if (isUnanswered(error)) throw error;
        },
      );
      if (repeated) return amend(repeated.first, wanted, key);
    }
    try {
      return await send(wanted, key);
    } catch (error) {
      unanswered.current = isUnanswered(error) ? { values: wanted, key } : undefined;
      throw error;
    }
  }

  const save = useAction({
    send: (wanted: Values, key) => {
      submitted.current = latest.current;
      return attempt(wanted, key);
    },
    onSuccess: async (result, sent) => {
      unanswered.current = undefined;
      const after = valuesAfter?.(result) ?? saved;
      const typedSince = pick(latest.current, changedNames(submitted.current, latest.current));
      // At once, so that the warning about leaving is lifted before anything navigates.
      flushSync(() => {
        setSaved(after);
        change({ ...after, ...typedSince });
      });
      await onSaved?.(result, sent);
      // If the reply comes after the form was closed, it must not close or leave what is open now.
      if (isOpen.current && changedNames(after, latest.current).length === 0) await onDone?.(result);
    },
  });

  const problems = problemsOf(save.error, labels);
  // Filled as the fields render, which they do before the foot.
  const besideFields = new Set<string>();

  function errorOf(path: string): string | undefined {
    const own = problems.filter(({ field }) => field === path || field.startsWith(`${path}.`));
    for (const { field } of own) besideFields.add(field);
    const isRetyped = changedNames(submitted.current, values).some((name) => name === path.split('.')[0]);
    return isRetyped ? undefined : own[0]?.message;
  }

  function footError(): string | undefined {
    if (problems.length === 0) return save.error?.message;
    const rest = problems.filter(({ field }) => !besideFields.has(field));
    return rest.map(({ message }) => message).join(' ') || undefined;
  }

  const isChanged = changedNames(saved, values).length > 0;
  return {
    ...save,
    values,
    change,
    errorOf,
    footError,
    isChanged,
    isUnsaved: warns && isChanged,
    mutate: (also) => save.mutate({ ...latest.current, ...also }),
    bind: (name) => ({
      value: values[name],
      onChange: (value) => change((now) => ({ ...now, [name]: value })),
    }),
    field: (name) => ({
      value: String(values[name]),
      error: errorOf(name),
      onChange: ({ currentTarget }) => change({ [name]: currentTarget.value } as Partial<Values>),
    }),
  };
}

/** The list without the item or, if it lacks it, with the item at its end. */
export function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
