import { useState } from 'react';
import { hasStatus } from '../api/request.ts';
import { type Editing, type Store, startEditing } from './editing.ts';
import { clashIn, labelOf } from './refusals.ts';
import { useInterruption } from './unsaved.ts';
import { changedNames, type FormOptions, type FormState, pick, useForm } from './use-form.ts';

export interface ClashingField {
  name: string;
  label: string;
  /** As text. Undefined for a secret, which the server never gives back. */
  theirs: string | undefined;
  mine: string;
  /** Both values joined, if the field allows that. The user can edit a joined text. */
  combined?: unknown;
  /** `combined` as text, if it is not a string. */
  combinedText?: string;
}

export type ClashChoice = 'theirs' | 'mine' | { combined: unknown };

export interface Clash {
  fields: ClashingField[];
  /** Saves, given a choice for each field by its name. */
  settle: (choices: Record<string, ClashChoice>) => void;
  dismiss: () => void;
}

interface EditFormOptions<Values, Stored, Document>
  extends Store<Values, Stored, Document>,
    Pick<FormOptions<Values, Stored>, 'labels' | 'onSaved' | 'onDone'> {
  /** A unique name. A named form gets its typing back if the session ends and the user signs in again. */
  name?: string;
  /** Read once. Without one, the first save adds a new thing. */
  stored: Stored | undefined;
  /** How a clash shows a field, where its plain value won't do. */
  textOf?: (name: string, values: Values) => string | undefined;
  combine?: (name: string, theirs: Values, mine: Values, base: Values) => unknown;
  /** Fields of which a clash says only that they were changed. */
  secrets?: string[];
}

export interface EditFormState<Values, Stored> extends FormState<Values, Stored> {
  /** The stored values that the form is editing. */
  base: Values;
  clash: Clash | null;
  /** Present once a save has found that a colleague deleted the thing. */
  saveAsNew: (() => void) | undefined;
}

/** A form's saves, which always use the options of its latest render. */
interface Work<Values, Stored, Document> {
  store: { current: Store<Values, Stored, Document> };
  editing: Editing<Values, Stored>;
  typed?: Values;
}

function plainText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  return Object.values(value).map(plainText).filter(Boolean).join(', ');
}

/** A form that adds or changes something with a version. It sends only what was changed, and shows clashes. */
export function useEditForm<
  Values extends object,
  Stored extends { version: number },
  Document extends object,
>(options: EditFormOptions<Values, Stored, Document>): EditFormState<Values, Stored> {
  const { labels = {}, together = {}, secrets = [], valuesOf, documentOf, textOf, combine } = options;
  const { resumed, hold } = useInterruption<Work<Values, Stored, Document>>(options.name);
  const [{ store, editing, typed }] = useState((): Work<Values, Stored, Document> => {
    const fresh = { current: options };
    return resumed ?? { store: fresh, editing: startEditing(() => fresh.current, options.stored) };
  });
  store.current = options;
  const base = editing.base();
  const form = useForm({
    ...options,
    initial: base.values,
    typed,
    send: editing.save,
    valuesAfter: valuesOf,
  });
  hold(form.isChanged ? { store, editing, typed: form.values } : undefined);

  function clashOf(): Clash | null {
    const refused = clashIn(form.error);
    if (!refused || !base.stored) return null;
    const current: Stored = { ...base.stored, ...refused.current };
    const theirs = valuesOf(current);
    const mine = { ...form.values, ...form.variables };
    const namesOf = (choice: string): string[] => together[choice] ?? [choice];
    const choiceOf = (name: string): string =>
      Object.keys(together).find((label) => together[label]?.includes(name)) ?? name;
    const shown = (choice: string, side: Values): string =>
      textOf?.(choice, side) ?? plainText(pick(side, namesOf(choice)));
    const combinationOf = (name: string): Partial<ClashingField> => {
      const combined = combine?.(name, theirs, mine, base.values);
      const isList = Array.isArray(combined);
      return { combined, combinedText: isList ? shown(name, { ...mine, [name]: combined }) : undefined };
    };

    return {
      fields: [...new Set(refused.fields.map(choiceOf))].map((name) => ({
        name,
        label: name in together ? name : labelOf(name, labels),
        theirs: secrets.includes(name) ? undefined : shown(name, theirs),
        mine: secrets.includes(name) ? 'What you entered' : shown(name, mine),
        ...combinationOf(name),
      })),
      dismiss: form.reset,
      settle: (choices) => {
        const merged = { ...theirs, ...pick(mine, changedNames(documentOf(base.values), documentOf(mine))) };
        for (const [name, choice] of Object.entries(choices)) {
          if (typeof choice === 'object') Object.assign(merged, { [name]: choice.combined });
          else Object.assign(merged, pick(choice === 'mine' ? mine : theirs, namesOf(name)));
        }
        editing.rebase(current);
        form.change(merged);
        form.mutate();
      },
    };
  }

  function saveAsNew(): void {
    editing.rebase(undefined);
    form.mutate();
  }

  const isGone = Boolean(base.stored) && hasStatus(form.error, 404);
  return {
    ...form,
    base: base.values,
    clash: clashOf(),
    saveAsNew: isGone && options.create ? saveAsNew : undefined,
    footError: () =>
      isGone
        ? 'This no longer exists: someone has deleted it. What you typed is still here.'
        : form.footError(),
  };
}
