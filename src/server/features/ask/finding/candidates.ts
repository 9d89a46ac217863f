import { type Db, fromJson } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { INDEXED_COLLECTIONS } from '#shared/entities.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { kindTag, type Part } from '../../knowledge/index.ts';
import { type Candidate, type Head, readablePassages } from '../entries.ts';
import type { Question, Term } from '../reading/question.ts';
import { boundsOf, within } from '../reading/time-span.ts';
import { LEFT_OUT } from './quoting.ts';

/*
 * The first half of the search: a few bounded queries choose the entries that are worth reading. Every count is of what
 * the reader may read, so nothing hidden changes a weight or takes a place.
 */

/** How rare each term is. One that nothing holds is left out. */
export type Weights = Map<Term, number>;

/** A term that more passages hold is common, and is looked for only together with others. */
const COMMON = 300;
const ROWS = { beside: 200, few: 60, sortedByDate: 3000 };
const READ = { entries: 20, ofEachKind: 3, newest: 8, passagesOfTheBest: [12, 6, 4, 3, 3, 2, 2, 2] };
const OUR_OWN = [...ARTICLE_COLLECTIONS, ...WATCH_COLLECTIONS].map(kindTag);

export function wordsFor({ stems, synonyms, tags, kinds }: Term): string[] {
  return [...stems, ...synonyms, ...tags, ...kinds.map(kindTag)];
}

interface Seen extends Head {
  entrySeq: number;
  /** The terms that each of its passages is known to hold. */
  passages: Map<number, Set<Term>>;
}

export async function findCandidates(
  db: Db,
  reader: Reader,
  question: Question,
): Promise<{ candidates: Candidate[]; weights: Weights }> {
  const { terms, order } = question;
  const span = question.span ?? terms.find(({ year }) => year)?.year;
  const seen = new Map<number, Seen>();

  /** Notes the last stored passages that hold all the terms and a word of `also`. Answers how many entries they are of. */
  async function look(held: Term[], also: string[][], limit: number, byDate = false): Promise<number> {
    const lastStored = readablePassages(db, reader, [...held.map(wordsFor), ...also], true)
      .select(['found.seq', 'found.entrySeq', 'collection', 'id', 'title', 'date'])
      .$if(byDate, (all) => all.where(within(boundsOf(span))))
      .orderBy('found.seq', 'desc');
    const newest = db.selectFrom(lastStored.limit(ROWS.sortedByDate).as('last')).selectAll();
    const rows = await (byDate
      ? newest.orderBy('date', 'desc').orderBy('seq', 'desc').limit(limit).execute()
      : lastStored.limit(limit).execute());
    for (const { seq, ...head } of rows) {
      const entry: Seen = seen.get(head.entrySeq) ?? { ...head, passages: new Map() };
      entry.passages.set(seq, new Set([...(entry.passages.get(seq) ?? []), ...held]));
      seen.set(head.entrySeq, entry);
    }
    return rows.length === limit ? limit : new Set(rows.map(({ entrySeq }) => entrySeq)).size;
  }

  const weights: Weights = new Map();
  const [rare, common]: [Term[], Term[]] = [[], []];
  for await (const term of inSlices(terms)) {
    const count = await look([term], [], COMMON);
    if (count > 0 || term.year) weights.set(term, weightOf(term, count));
    if (count > 0 && !term.year) (count < COMMON ? rare : common).push(term);
  }
  const anyRare = rare.length > 0 ? [rare.flatMap(wordsFor)] : [];
  for await (const term of inSlices(common)) {
    if (rare.length > 0) await look([term], anyRare, ROWS.beside);
    // Thousands of headlines must not hide our own article, nor an actor's claims what names it.
    await look([term], [OUR_OWN], ROWS.few);
    if (term.tags.length > 0) await look([term], [term.stems], ROWS.few);
  }
  if (common.length > 1) await look(common, [], ROWS.beside);
  const subjects = common.filter(({ kinds }) => kinds.length === 0);
  if ((span || order) && subjects.length > 0) await look(subjects, anyRare, ROWS.beside, true);
  const candidates = await withTexts(db, worthReading([...seen.values()], weights, question), weights);
  return { candidates, weights };
}

/** A first guess at an entry's score, from its title and from which of its passages hold which terms. */
function guessAt({ title, date, collection, passages }: Seen, weights: Weights): number {
  const lowerTitle = title.toLowerCase();
  const inTitle = (word: string): boolean => lowerTitle.includes(word);
  const inPassages = [...passages.values()];
  const best = inPassages.reduce((one, other) => (other.size > one.size ? other : one));
  function creditFor(term: Term): number {
    if (term.kinds.includes(collection) || (term.year && date.startsWith(term.word))) return 1;
    if (!inPassages.some((held) => held.has(term))) return 0;
    if (term.stems.some(inTitle) || term.names.some(inTitle)) return 1.4;
    return best.has(term) ? 1 : 0.6;
  }
  let sum = 0;
  for (const [term, weight] of weights) sum += weight * creditFor(term);
  return sum;
}

/** The best guesses, with the best few of each kind, and the newest if they were asked for. */
function worthReading(entries: Seen[], weights: Weights, { span, order }: Question): Seen[] {
  const { from, to } = boundsOf(span);
  const newestFirst = (one: Seen, other: Seen): number => (other.date < one.date ? -1 : 1);
  const ranked = entries
    .map((entry) => {
      const inSpan = span && entry.date >= from && entry.date < to ? 1.5 : 1;
      const strength = order !== 'newest' && entry.collection === EVENTS ? strengthOf(entry.title) / 100 : 0;
      return { entry, guess: guessAt(entry, weights) * inSpan + strength };
    })
    .sort((one, other) => other.guess - one.guess || newestFirst(one.entry, other.entry));
  const best = ranked[0]?.guess ?? 0;
  const above = (share: number): Seen[] =>
    ranked.flatMap(({ entry, guess }) => (guess >= best * share ? entry : []));
  const near = above(0.5);
  const ofEachKind = INDEXED_COLLECTIONS.flatMap((kind) =>
    near.filter(({ collection }) => collection === kind).slice(0, READ.ofEachKind),
  );
  // The newest match may have the words in its text, behind many older ones that have them in their title.
  const newest = order === 'newest' ? above(0.7).sort(newestFirst).slice(0, READ.newest) : [];
  return [...new Set([...above(0).slice(0, READ.entries), ...ofEachKind, ...newest])];
}

/** An everyday word may be rare in the portal and still say little, so it never counts as much as a rare name. */
export function weightOf({ isName }: Term, entries: number): number {
  return Math.log(4 + 4000 / (entries + (isName ? 4 : 10))) * (isName ? 1.2 : 1);
}

/** An earthquake's magnitude, or the like for the colour of an alert. */
export function strengthOf(title: string): number {
  const magnitude = /\b(?:M|Magnitude) ?(\d(?:\.\d)?)/.exec(title)?.[1];
  return Number(
    magnitude ?? ['Green', 'Orange', 'Red'].findIndex((colour) => title.startsWith(`${colour} `)) + 1,
  );
}

/** Reads the best few passages of each entry. */
async function withTexts(db: Db, entries: Seen[], weights: Weights): Promise<Candidate[]> {
  const sumOf = (held = new Set<Term>()): number =>
    [...held].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  if (entries.length === 0) return [];
  const entrySeqs = entries.map(({ entrySeq }) => entrySeq);
  // A passage without any term may still answer, such as an article's recommendations.
  const all = await db
    .selectFrom('passages')
    .select(['seq', 'entrySeq'])
    .where('entrySeq', 'in', entrySeqs)
    .execute();
  const seqs = entries.flatMap(({ entrySeq, passages }, place) =>
    all
      .flatMap((row) => (row.entrySeq === entrySeq ? row.seq : []))
      .sort((one, other) => sumOf(passages.get(other)) - sumOf(passages.get(one)) || one - other)
      .slice(0, READ.passagesOfTheBest[place] ?? 1),
  );
  if (seqs.length === 0) return [];
  const rows = await db.selectFrom('passages').selectAll().where('seq', 'in', seqs).orderBy('seq').execute();
  return entries.map(({ entrySeq, passages: _, ...head }) => {
    const own = rows.filter((row) => row.entrySeq === entrySeq);
    const parts = own.flatMap((row, at) => {
      const read = fromJson<Part[]>(row.parts);
      const follows = at === 0 || own[at - 1]?.seq === row.seq - 1;
      return follows ? read : [{ label: read[0]?.label ?? '', text: LEFT_OUT }, ...read];
    });
    return { ...head, parts, words: new Set(own.flatMap(({ words }) => words.split(' '))) };
  });
}
