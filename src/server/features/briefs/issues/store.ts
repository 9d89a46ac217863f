import { isDeepStrictEqual } from 'node:util';
import { type Db, defineSetting, engineOf, exclusively } from '#server/platform/db.ts';
import { countVersion, type Editable, forgetEarlierValues, versionOf } from '#server/platform/edits/edits.ts';
import { DAY } from '#server/platform/time.ts';
import type { DraftTexts, LineSubject, RefusedTexts } from '#shared/api/brief-draft.ts';
import type { IssueLine } from '#shared/api/brief-issues.ts';
import type { Versioned } from '#shared/api/versions.ts';
import { DEFAULT_TITLE } from '#shared/brief-draft.ts';
import type { IssueSectionId } from '#shared/brief-issues.ts';
import { DEFAULT_TLP, type Tlp } from '#shared/tlp.ts';

/* The team has one draft, which goes on from issue to issue. */

/** What a line's source says. */
export interface Facts extends Omit<IssueLine, 'comment'> {
  tlp: Tlp;
}

export interface StoredLine {
  id: string;
  /** Absent for a suggestion that has no page of its own. */
  subject?: LineSubject;
  /** As they were when it was added. An article's are never kept, since it may be restricted or purged later. */
  facts?: Facts;
  section: IssueSectionId;
  /** A `past` line is of an earlier issue. It is not shown, but is not suggested again, and late typing can revive it. */
  state: 'in' | 'out' | 'past';
  /** When its state last changed. */
  at: string;
  addedBy: string | null;
  /** Someone has moved it, left it out, put it in or issued it. */
  isPlaced?: true;
}

export interface StoredDraft {
  id: string;
  texts: DraftTexts;
  lines: StoredLine[];
  hasSuggestions: boolean;
  suggestedAt?: string;
  refused: (RefusedTexts & { userId: string })[];
  /** By user: when their typing last got an audit entry. */
  auditedAt: Record<string, string>;
}

/** After this, suggestions may lack what has happened since. */
export const SUGGESTIONS_LAST = DAY;

const LOCK = 'brief draft';

const stored = defineSetting<StoredDraft>('brief draft', {
  id: 'next',
  texts: { title: DEFAULT_TITLE, judgements: '', tlp: DEFAULT_TLP, since: '' },
  lines: [],
  hasSuggestions: false,
  refused: [],
  auditedAt: {},
});

/** Only the texts have versions. Adding or moving a line says what is wanted of that line alone, so it never clashes. */
export const DRAFT: Editable<StoredDraft> = {
  kind: 'brief draft',
  area: 'article',
  noun: 'the draft of the brief',
  words: { title: 'Title', judgements: 'Key judgements', tlp: 'Marking', since: 'First day' },
  nameOf: () => '',
  valuesOf: ({ texts }) => texts,
};

/** The version is read first: a newer one than the texts' would hide a colleague's change. */
export async function readStoredDraft(db: Db): Promise<Versioned<StoredDraft>> {
  const version = await versionOf(db, DRAFT, 'next');
  return { ...(await stored.read(db)), version };
}

/** `change` is given a copy of the draft to alter, which is then stored. Gives its result, and the version. */
export function changeDraft<Result>(
  db: Db,
  change: (trx: Db, draft: StoredDraft) => Promise<Result>,
): Promise<Versioned<{ result: Result }>> {
  return exclusively(db, LOCK, async (trx) => {
    const before = await stored.read(trx);
    const draft = structuredClone(before);
    const result = await change(trx, draft);
    await replaceDraft(trx, before, draft);
    return { result, version: await versionOf(trx, DRAFT, draft.id) };
  });
}

async function replaceDraft(trx: Db, before: StoredDraft, draft: StoredDraft): Promise<void> {
  await countVersion(trx, DRAFT, before, draft);
  await stored.write(trx, draft);
}

/** Takes a line's rewording out of the draft, its refused changes and its earlier versions. */
export async function forgetWording(trx: Db, lineId: string): Promise<void> {
  const name = `wording:${lineId}`;
  await engineOf(trx).lock(trx, LOCK);
  const before = await stored.read(trx);
  const draft = structuredClone(before);
  delete draft.texts[name];
  for (const { changes } of draft.refused) delete changes[name];
  draft.refused = draft.refused.filter(({ changes }) => Object.keys(changes).length > 0);
  if (!isDeepStrictEqual(before, draft)) await replaceDraft(trx, before, draft);
  await forgetEarlierValues(trx, DRAFT, draft.id, name);
}

/** Whether someone added it, commented on it or reworded it. */
export function isOwnWork({ texts }: StoredDraft, { id, addedBy }: StoredLine): boolean {
  return Boolean(addedBy || texts[`comment:${id}`] || texts[`wording:${id}`]);
}

export function clearTextsOf({ texts }: StoredDraft, lineId: string): void {
  delete texts[`comment:${lineId}`];
  delete texts[`wording:${lineId}`];
}
