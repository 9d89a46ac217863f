import { type SelectQueryBuilder, sql } from 'kysely';
import { type Db, prepared, type Tables } from '#server/platform/db.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { DAY } from '#server/platform/time.ts';
import { itemsSharingKeys } from './keys.ts';
import type { Told } from './likeness.ts';

/* Which stored items an arriving one is compared with. They go by the items' own dates, never by the clock. */

/** How far apart in time two items of a story may be. A story may last longer, from item to item. */
const REACH_MS = 3 * DAY;
/** This many are read on each side. Where there are more, these tell which words are rare, and the rest are found by their keys. */
const NEARBY = 750;
/** And this many more are found for each arrival, or a large import into crowded days would read most of them. */
const COMPANIONS_EACH = 2;
/** So many arrivals share one reading. */
const RUN = 1000;
/** The latest items of followed stories are compared too, so that a story returns after a quiet month. */
const FOLLOWED_ITEMS = 300;
const FOLLOWED_REACH_MS = 30 * DAY;

/** The expression keeps the database off the index of times, so that it starts from the few stories that are asked for. */
const UNINDEXED_TIME = sql<string>`"toldAt" || ''`;

type Dated = Pick<Told, 'itemSeq' | 'toldAt'>;
type Comparable = SelectQueryBuilder<Tables, 'story_items' | 'stories', Told>;

interface Run {
  first: Dated;
  last: Dated;
  seqs: number[];
}

export interface Neighbourhood {
  /** In order of time, so that both databases form the same stories. */
  nearby: Told[];
  /** The `seq`s of the arrivals that it is for. */
  arrived: Set<number>;
}

/** Each arrival is in one. Each is read when it is asked for, so it has the joins that the one before led to. */
export async function* neighbourhoodsOf(trx: Db, arrivals: Dated[]): AsyncGenerator<Neighbourhood> {
  const hasFollowed = (await followedItems(trx, '', '9')).length > 0;
  for (const { first, last, seqs } of runsOf(arrivals)) {
    const [from, to] = [shifted(first.toldAt, -REACH_MS), shifted(last.toldAt, REACH_MS)];
    const near = await itemsAround(trx, from, first.toldAt, String(first.itemSeq), to);
    const before = near.filter((told) => byTime(told, first) < 0).length;
    const isCrowded = before === NEARBY || near.length - before === NEARBY;
    const nearby = [
      ...near,
      ...(isCrowded ? await likelyCompanions(trx, seqs, from, to) : []),
      ...(hasFollowed ? await followedItems(trx, shifted(first.toldAt, -FOLLOWED_REACH_MS), to) : []),
    ];
    const distinct = new Map(nearby.map((told) => [told.itemSeq, told]));
    yield { nearby: [...distinct.values()].sort(byTime), arrived: new Set(seqs) };
  }
}

/** The arrivals in order of time, cut wherever they are too many or too far apart to be grouped together. */
function runsOf(arrivals: Dated[]): Run[] {
  const runs: Run[] = [];
  for (const item of arrivals.toSorted(byTime)) {
    const run = runs.at(-1);
    if (run && run.seqs.length < RUN && item.toldAt <= shifted(run.first.toldAt, REACH_MS)) {
      run.last = item;
      run.seqs.push(item.itemSeq);
    } else runs.push({ first: item, last: item, seqs: [item.itemSeq] });
  }
  return runs;
}

/** These items, those that share their keys, and the rest of the stories of both. */
async function likelyCompanions(trx: Db, seqs: number[], from: string, to: string): Promise<Told[]> {
  const most = NEARBY + seqs.length * COMPANIONS_EACH;
  const found = new Set([...seqs, ...(await itemsSharingKeys(trx, seqs, REACH_MS, most))]);
  const items: Told[] = [];
  for await (const batch of inBatches([...found], RUN)) {
    const stories = trx.selectFrom('story_items').select('storySeq').where('itemSeq', 'in', batch);
    const whole = comparable(trx).where('story_items.storySeq', 'in', stories);
    items.push(...(await whole.where(UNINDEXED_TIME, '>=', from).where(UNINDEXED_TIME, '<=', to).execute()));
  }
  return items;
}

function byTime(one: Dated, other: Dated): number {
  if (one.toldAt === other.toldAt) return one.itemSeq - other.itemSeq;
  return one.toldAt < other.toldAt ? -1 : 1;
}

function shifted(time: string, ms: number): string {
  return new Date(Date.parse(time) + ms).toISOString();
}

function comparable(db: Db): Comparable {
  return db
    .selectFrom('story_items')
    .innerJoin('stories', 'stories.seq', 'story_items.storySeq')
    .select(['itemSeq', 'story_items.storySeq', 'toldAt', 'outlet', 'terms', 'arranged'])
    .where('terms', 'is not', null)
    .$narrowType<{ terms: string }>();
}

const followedItems = prepared((db, from: string, before: string) => {
  const followed = db
    .selectFrom('story_marks')
    .select('storySeq')
    .where('followed', '=', 1)
    .orderBy('at', 'desc')
    .limit(FOLLOWED_ITEMS);
  return comparable(db)
    .where('story_items.storySeq', 'in', followed)
    .where(UNINDEXED_TIME, '>=', from)
    .where(UNINDEXED_TIME, '<', before)
    .orderBy(UNINDEXED_TIME, 'desc')
    .limit(FOLLOWED_ITEMS);
});

/** Those on each side of one item, by time and then by arrival. */
const itemsAround = prepared((db, from: string, at: string, itemSeq: string, to: string) => {
  const side = (sign: '<' | '>=', direction: 'desc' | 'asc'): Comparable =>
    comparable(db)
      .where(sql<boolean>`("toldAt", "itemSeq") ${sql.raw(sign)} (${at}, cast(${itemSeq} as integer))`)
      .orderBy('toldAt', direction)
      .orderBy('itemSeq', direction);
  const before = side('<', 'desc').where('toldAt', '>=', from).limit(NEARBY);
  const after = side('>=', 'asc').where('toldAt', '<=', to).limit(NEARBY);
  return db
    .selectFrom(before.as('earlier'))
    .selectAll()
    .unionAll(db.selectFrom(after.as('later')).selectAll());
});
