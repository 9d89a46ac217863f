import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import type { Portal, SavedArticle } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { AddedLine, LineMove, LineSubject, Suggested } from '#shared/api/brief-draft.ts';
import { ISSUE_LIMITS } from '#shared/brief-issues.ts';
import { isWithin } from '#shared/tlp.ts';
import { periodOf } from './draft.ts';
import { type Candidate, currentFacts, lineIdOf, requireCandidate } from './facts.ts';
import {
  changeDraft,
  clearTextsOf,
  DRAFT,
  forgetWording,
  isOwnWork,
  readStoredDraft,
  type StoredDraft,
  type StoredLine,
  SUGGESTIONS_LAST,
} from './store.ts';
import { suggestionsFor } from './suggestions.ts';

/* Adding lines to the draft, and arranging them. */

/** Each is read from its source whenever the draft is. */
const MOST_IN = 50;

function countIn({ lines }: StoredDraft): number {
  return lines.filter(({ state }) => state === 'in').length;
}

function requireRoom(draft: StoredDraft): void {
  if (countIn(draft) >= MOST_IN)
    throw new Refusal('invalid', `The draft has ${MOST_IN} lines already. Leave some out first.`);
}

function lineOf(
  { facts, subject, section }: Candidate,
  state: 'in' | 'out',
  addedBy: string | null,
): StoredLine {
  const isKept = subject?.kind !== 'article';
  return { id: facts.id, subject, section, ...(isKept && { facts }), state, at: timestamp(), addedBy };
}

/** An article's title stays out of the record, which outlives a restriction. An actor's name may be such a title. */
function auditLine(trx: Db, action: string, { subject, facts }: StoredLine): Promise<void> {
  const isActor = subject?.kind === 'entity' && subject.type === 'actor';
  const target = isActor ? 'A threat actor' : (facts?.title ?? 'One of our articles');
  return audit(trx, { area: DRAFT.area, action, target });
}

/** The lines' ids, by the id that each would get now. They differ once a story or an incident has joined another. */
async function presentIds(db: Db): Promise<Map<string, string>> {
  const facts = await currentFacts(db, (await readStoredDraft(db)).lines);
  return new Map([...facts].map(([lineId, { id }]) => [id, lineId]));
}

/** The same thing is in the draft once, however often and by whom it is added. */
export async function addLine(portal: Portal, addedBy: string, subject: LineSubject): Promise<AddedLine> {
  const added = lineOf(await requireCandidate(portal, subject), 'in', addedBy);
  const id = (await presentIds(portal.db)).get(added.id) ?? added.id;
  const { result } = await changeDraft(portal.db, async (trx, draft) => {
    const earlier = draft.lines.find((line) => line.id === id);
    if (earlier?.state === 'in') return { isNew: false };
    requireRoom(draft);
    if (earlier?.state === 'past') clearTextsOf(draft, id);
    const line = { ...added, id, section: earlier?.section ?? added.section };
    draft.lines = [...draft.lines.filter((other) => other !== earlier), line];
    await auditLine(trx, 'Added a line to the brief', line);
    return { isNew: true };
  });
  return result;
}

/** A suggestion of an earlier day that nobody has touched. */
function isStale(draft: StoredDraft, line: StoredLine): boolean {
  const isTouched = line.isPlaced || isOwnWork(draft, line);
  return line.state !== 'past' && !isTouched && line.at < timestamp(-SUGGESTIONS_LAST);
}

/** An earlier issue's incident is news again once it has been raised again. */
function maySuggest(draft: StoredDraft, id: string, { raisedAt = '' }: Candidate): boolean {
  const line = draft.lines.find((each) => each.id === id);
  return !line || (line.state === 'past' ? raisedAt > line.at : isStale(draft, line));
}

/**
 * Those within its marking fill the room, and the rest wait among those left out. Stale ones must earn their place
 * again, or a draft that was opened on Monday would have no room for Thursday's earthquake.
 */
export async function addSuggestions(db: Db, isFirst: boolean): Promise<Suggested> {
  const stored = await readStoredDraft(db);
  const lineIds = await presentIds(db);
  const idOf = ({ facts }: Candidate): string => lineIds.get(facts.id) ?? facts.id;
  const candidates = await suggestionsFor(db, await periodOf(db, stored), (candidate) =>
    maySuggest(stored, idOf(candidate), candidate),
  );
  const { result } = await changeDraft(db, async (trx, draft) => {
    if (isFirst && draft.hasSuggestions) return { added: 0, leftOut: 0 };
    const before = new Map(draft.lines.map(({ id, state }) => [id, state]));
    for (const line of draft.lines) if (isStale(draft, line)) line.state = 'out';
    for (const candidate of candidates) {
      const id = idOf(candidate);
      if (!maySuggest(draft, id, candidate)) continue;
      clearTextsOf(draft, id);
      const fits = countIn(draft) < ISSUE_LIMITS.lines && isWithin(candidate.facts.tlp, draft.texts.tlp);
      const line = { ...lineOf(candidate, fits ? 'in' : 'out', null), id };
      draft.lines = [...draft.lines.filter((other) => other.id !== id), line];
    }
    const changed = draft.lines.filter(({ id, state }) => state !== before.get(id));
    const added = changed.filter(({ state }) => state === 'in').length;
    const counts = { added, leftOut: changed.length - added };
    draft.suggestedAt = timestamp();
    draft.hasSuggestions = true;
    const target = `${counts.added} added, ${counts.leftOut} left out`;
    await audit(trx, { area: DRAFT.area, action: 'Asked for suggestions for the brief', target });
    return counts;
  });
  return result;
}

/** For an article that is restricted or deleted. A rewording starts as a copy of its title and first words. */
export function forgetArticleWording(trx: Db, { collection, article }: SavedArticle): Promise<void> {
  return forgetWording(trx, lineIdOf(['article', collection, article.id]));
}

export async function moveLine(db: Db, id: string, { section, isIn, before }: LineMove): Promise<void> {
  await changeDraft(db, async (trx, draft) => {
    const line = draft.lines.find((each) => each.id === id && each.state !== 'past');
    if (!line) throw new Refusal('not-found', 'That line is no longer in the draft.');
    if (isIn && line.state === 'out') requireRoom(draft);
    if (isIn !== undefined) Object.assign(line, { state: isIn ? 'in' : 'out', at: timestamp() });
    line.section = section ?? line.section;
    line.isPlaced = true;
    if (before !== undefined && before !== id) {
      draft.lines = draft.lines.filter((other) => other !== line);
      const place = draft.lines.findIndex((other) => other.id === before);
      draft.lines.splice(place < 0 ? draft.lines.length : place, 0, line);
    }
    const action = isIn ? 'Put a line back in the brief' : 'Left a line out of the brief';
    await auditLine(trx, isIn === undefined ? 'Moved a line of the brief' : action, line);
  });
}
