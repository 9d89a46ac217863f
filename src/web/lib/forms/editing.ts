import type { Fields } from '#shared/fields.ts';
import { ApiError, hasStatus, isUnanswered } from '../api/request.ts';
import { newKey } from './use-action.ts';
import { changedNames, isSame, pick } from './use-form.ts';

/** How a form's values are stored. A field has one name in the values, the document and the API. */
export interface Store<Values, Stored, Document> {
  /** Given nothing, a blank form. */
  valuesOf: (stored: Stored | undefined) => Values;
  /** What the API takes. */
  documentOf: (values: Values) => Document;
  create?: (document: Document, key: string) => Promise<Stored>;
  update: (stored: Stored, changes: Partial<Document> & { version: number }) => Promise<Stored>;
  /** Fields that make sense only as a whole, and so are one choice in a clash, by that choice's label. */
  together?: Record<string, string[]>;
  /** Fields that are chosen when the thing is added, and never changed. */
  fixed?: string[];
}

export interface Editing<Values, Stored> {
  /** The stored version that the form is editing. Only this form's saves and conflict choices change it. */
  base: () => { stored: Stored | undefined; values: Values };
  save: (values: Values) => Promise<Stored>;
  /** Makes a colleague's version the base. With undefined, the next save creates a new record. */
  rebase: (stored: Stored | undefined) => void;
}

const ALREADY_FIXED =
  'Your earlier attempt was saved after all, so its kind can no longer change. Choose as you did then, or delete it and add another.';

/** After these statuses, the request has certainly changed nothing. */
const FINAL_STATUSES = [400, 404, 409, 413, 422];
const isFinal = (error: unknown): boolean => FINAL_STATUSES.some((status) => hasStatus(error, status));

/** Sends one form's saves. Even if replies are lost, exactly one record is stored, with the latest values. */
export function startEditing<
  Values extends object,
  Stored extends { version: number },
  Document extends object,
>(store: () => Store<Values, Stored, Document>, opened: Stored | undefined): Editing<Values, Stored> {
  let stored = opened;
  let baseValues = store().valuesOf(opened);
  let key = newKey();
  /** Attempts that the server may or may not have stored. */
  let unanswered: Values[] = [];

  const differing = (before: Values, after: Values): string[] =>
    changedNames(store().documentOf(before), store().documentOf(after));

  function rebase(onto: Stored | undefined, values = store().valuesOf(onto)): void {
    stored = onto;
    baseValues = values;
    key = newKey();
    unanswered = [];
  }

  async function tracked(values: Values, request: Promise<Stored>): Promise<Stored> {
    try {
      return await request;
    } catch (error) {
      if (!isFinal(error)) unanswered.push(values);
      throw error;
    }
  }

  async function update(
    onto: Stored,
    values: Values,
    names = differing(baseValues, values),
  ): Promise<Stored> {
    const { fixed = [] } = store();
    if (differing(baseValues, values).some((name) => fixed.includes(name))) {
      throw new ApiError(400, 'invalid', ALREADY_FIXED);
    }
    const changes = pick(store().documentOf(values), names);
    return tracked(values, store().update(onto, { ...changes, version: onto.version }));
  }

  /** A repeated request returns what the first one created, so anything typed since is sent as an update. */
  async function create(values: Values): Promise<Stored> {
    const request = store().create?.(store().documentOf(values), key);
    if (!request) throw new Error('This can be changed, but not added.');
    const created = await tracked(values, request);
    const typedSince = unanswered.flatMap((lost) => differing(lost, values));
    if (typedSince.length === 0) return created;
    const first = { ...created, version: 1 };
    rebase(first, { ...values, ...pick(store().valuesOf(created), typedSince) });
    return { ...created, ...(await update(first, values, typedSince)) };
  }

  /** Repeats a lost change, so that the next one does not clash with it. */
  async function catchUp(onto: Stored, lost: Values, values: Values): Promise<Stored> {
    const sent = differing(baseValues, lost);
    unanswered = [];
    const current = await update(onto, lost).catch((error: unknown) => {
      if (isUnanswered(error)) throw error;
      // The lost change was refused. Forget it, so that the corrected values can be saved.
      unanswered = [];
    });
    if (!current) return onto;

    // The reply may include a colleague's changes. Report a conflict if this user has changed the same fields.
    const theirs = store().valuesOf(current);
    const typedSince = differing(lost, values).filter((name) => !sent.includes(name));
    const wholes = Object.values(store().together ?? {});
    const touched = typedSince.flatMap((name) => wholes.find((whole) => whole.includes(name)) ?? name);
    const fields = differing(baseValues, theirs).filter(
      (name) => touched.includes(name) && !sent.includes(name) && differing(theirs, values).includes(name),
    );
    if (fields.length > 0) {
      unanswered = [lost];
      const details: Fields = { fields, current };
      throw new ApiError(409, 'conflict', 'Someone else has changed this meanwhile.', details);
    }
    rebase(current, lost);
    return current;
  }

  async function save(values: Values): Promise<Stored> {
    const [lost] = unanswered;
    const onto = stored && lost && !isSame(lost, values) ? await catchUp(stored, lost, values) : stored;
    const result = await (onto ? update(onto, values) : create(values));
    rebase(result);
    return result;
  }

  return { base: () => ({ stored, values: baseValues }), save, rebase };
}
