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
  readStoredDraft,
  type StoredDraft,
  type StoredLine,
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

function lineOf({ facts, ...candidate }: Candidate, state: 'in' | 'out', addedBy: string | null): StoredLine {
  const isKept = candidate.subject?.kind !== 'article';
  return { id: facts.id, ...candidate, ...(isKept && { facts }), state, at: timestamp(), addedBy };
}

/** An article's title stays out of the record, which outlives a restriction. */
function auditLine(trx: Db, action: string, { facts }: StoredLine): Promise<void> {
  return audit(trx, { area: DRAFT.area, action, target: facts?.title ?? 'One of our articles' });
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

/** Those within its marking fill the room, and the rest wait among those left out. No line is taken away or brought back. */
export async function addSuggestions(db: Db, isFirst: boolean): Promise<Suggested> {
  const stored = await readStoredDraft(db);
  const known = new Set([...(await presentIds(db)).keys(), ...stored.lines.map(({ id }) => id)]);
  const candidates = await suggestionsFor(
    db,
    await periodOf(db, stored),
    ({ facts }) => !known.has(facts.id),
  );
  const { result } = await changeDraft(db, async (trx, draft) => {
    const counts = { added: 0, leftOut: 0 };
    if (isFirst && draft.hasSuggestions) return counts;
    for (const candidate of candidates) {
      const { id } = candidate.facts;
      if (draft.lines.some((line) => line.id === id)) continue;
      const fits = countIn(draft) < ISSUE_LIMITS.lines && isWithin(candidate.facts.tlp, draft.texts.tlp);
      draft.lines.push(lineOf(candidate, fits ? 'in' : 'out', null));
      counts[fits ? 'added' : 'leftOut'] += 1;
    }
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
    if (before !== undefined && before !== id) {
      draft.lines = draft.lines.filter((other) => other !== line);
      const place = draft.lines.findIndex((other) => other.id === before);
      draft.lines.splice(place < 0 ? draft.lines.length : place, 0, line);
    }
    const action = isIn ? 'Put a line back in the brief' : 'Left a line out of the brief';
    await auditLine(trx, isIn === undefined ? 'Moved a line of the brief' : action, line);
  });
}
