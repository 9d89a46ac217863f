import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { type Db, engineOf, fromJson } from '#server/platform/db.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { DEFAULT_NEWS, STORY_FEEDS } from '#shared/feeds/kinds.ts';
import { sentencesIn } from '#shared/sentences.ts';
import { fold } from '#shared/text.ts';
import { holdsPhrase, wordsOf } from '#shared/words.ts';
import { matcherOf, readableAlerts } from '../../alerts/index.ts';
import { type Part, readableEntries, stemOf } from '../../knowledge/index.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import { STANDS } from './alerts.ts';
import type { Asking } from './definition.ts';
import { isTelling, namesOfWatch } from './watch-names.ts';

/*
 * Watches change after items arrive, so the index holds no mentions of them. An item's headline and summary name a watch
 * if they raised an alert for it. Our articles, and the whole texts of long reports, are read here.
 */

/** By the `seq` of each entry that names the watch, whether it surely does. `same` is its `seq` and those of its doubles. */
export async function entriesNaming(
  asking: Asking,
  stored: StoredWatch,
  same: number[],
): Promise<Map<number, boolean>> {
  const naming = await textsNaming(asking, stored);
  const alerted = await readableAlerts(asking.db, asking.reader)
    .innerJoin('entries', (join) =>
      join.onRef('entries.collection', '=', 'alerts.collection').onRef('entries.id', '=', 'alerts.itemId'),
    )
    .where('alerts.watchSeq', 'in', same)
    .select(['entries.seq', 'alerts.confidence', STANDS.as('stands')])
    .execute();
  for (const { seq, confidence, stands } of alerted) {
    if (stands) naming.set(seq, confidence === 'strong' || naming.get(seq) === true);
    else naming.delete(seq);
  }
  return naming;
}

type Verdict = Alert['confidence'] | 'none';

/** By a watch's digest and a passage's `seq`, which changes with its text. So no text is kept, and no verdict goes stale. */
const verdictsOf = new WeakMap<Db, LRUCache<string, Verdict>>();
const MOST_VERDICTS = 20_000;
const MOST_PASSAGES = 3000;
const PASSAGES_AT_ONCE = 100;
const LONGER_THAN_A_SUMMARY = 600;

/** The index finds the passages with a word of the watch's names, and each is judged once. */
async function textsNaming({ db, reader }: Asking, stored: StoredWatch): Promise<Map<number, boolean>> {
  const names = namesOfWatch(stored);
  const needles = [...new Set(names.flatMap(wordToFindBy))];
  if (needles.length === 0) return new Map();
  const articleOrReport = readableEntries(db, reader)
    .select('entries.seq')
    .where('entries.seq', '=', sql.ref<number>('found.entrySeq'))
    .where((entry) => {
      const long = entry
        .selectFrom('passages as own')
        .select('own.seq')
        .whereRef('own.entrySeq', '=', 'entries.seq')
        .where(sql`length(own.parts)`, '>', LONGER_THAN_A_SUMMARY);
      const isReport = entry(sql`entries.collection || ''`, 'in', STORY_FEEDS).and(entry.exists(long));
      return entry('entries.articleSeq', 'is not', null).or(isReport);
    });
  // Not a join, for which SQLite would ask the index of words again for every entry.
  const passages = await db
    .selectFrom(
      engineOf(db)
        .passagesHolding([needles.map(stemOf)], true)
        .as('found'),
    )
    .select(['found.seq', 'found.entrySeq'])
    .where(({ exists }) => exists(articleOrReport))
    .orderBy('found.seq', 'desc')
    .limit(MOST_PASSAGES)
    .execute();

  const known = verdictsOf.get(db) ?? new LRUCache<string, Verdict>({ max: MOST_VERDICTS });
  verdictsOf.set(db, known);
  const digest = derivedId(JSON.stringify(stored.watch));
  const verdicts = new Map(passages.map(({ seq }) => [seq, known.get(`${digest} ${seq}`)]));
  const unjudged = passages.flatMap(({ seq }) => (verdicts.get(seq) ? [] : seq));
  const judge = await judgeOf(stored, names, needles);
  for await (const seqs of inBatches(unjudged, PASSAGES_AT_ONCE)) {
    const rows = await db
      .selectFrom('passages')
      .innerJoin('entries', 'entries.seq', 'passages.entrySeq')
      .select(['passages.seq', 'title', 'parts'])
      .where('passages.seq', 'in', seqs)
      .execute();
    for await (const { seq, title, parts } of inSlices(rows)) {
      verdicts.set(seq, judge([title, ...fromJson<Part[]>(parts).map(({ text }) => text)]));
      known.set(`${digest} ${seq}`, verdicts.get(seq));
    }
  }

  const naming = new Map<number, boolean>();
  for (const { seq, entrySeq } of passages) {
    const verdict = verdicts.get(seq) ?? 'none';
    if (verdict !== 'none') naming.set(entrySeq, verdict === 'strong' || naming.get(entrySeq) === true);
  }
  return naming;
}

/** The first rare word of a name, or else its longest. */
function wordToFindBy(name: string[]): string[] {
  const word = name.find(isTelling) ?? name.toSorted((one, other) => other.length - one.length)[0];
  return word ? [word] : [];
}

/** A whole name with a rare word in it is sure. Anything less is judged by the rules that raise alerts. */
async function judgeOf(
  stored: StoredWatch,
  names: string[][],
  needles: string[],
): Promise<(texts: string[]) => Verdict> {
  const match = await (await matcherOf([stored])).matchIn(DEFAULT_NEWS);
  const rareNames = names.filter((name) => name.some(isTelling));
  const hasNeedle = (text: string): boolean => {
    const folded = fold(text);
    return needles.some((needle) => folded.includes(needle));
  };
  return (texts) => {
    const sentences = texts.filter(hasNeedle).flatMap(sentencesIn).filter(hasNeedle);
    if (sentences.map(wordsOf).some((words) => rareNames.some((name) => holdsPhrase(words, name))))
      return 'strong';
    const matches = sentences
      .flatMap((title) => match({ id: '', title }))
      .filter(({ condition }) => !condition);
    if (matches.length === 0) return 'none';
    return matches.some(({ confidence }) => confidence === 'strong') ? 'strong' : 'possible';
  };
}
