import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { noteChange, untilChanged } from '#server/platform/database/remembered.ts';
import type { OptionField } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';

/** How many items have each value, among those up to `lastSeq`. */
interface Tally {
  lastSeq: number;
  counts: ReadonlyMap<string, number>;
}

function revisionsOf(collection: FeedCollection): string {
  return `stored ${collection}`;
}

/** Whoever changes or removes stored items calls this in the same transaction. Adding needs only `noteChange`. */
export async function noteRevision(trx: Db, collection: FeedCollection): Promise<void> {
  await noteChange(trx, collection);
  await noteChange(trx, revisionsOf(collection));
}

/** A feed mostly just grows, so until a stored item is revised only the newcomers are counted. */
export function tallyBy(db: Db, collection: FeedCollection, field: OptionField): Promise<Tally['counts']> {
  return untilChanged(db, collection, ['tally', field], async () => {
    const kept = await untilChanged<{ tally?: Tally }>(db, revisionsOf(collection), field, async () => ({}));
    const tally = await countNewcomers(db, collection, field, kept.tally);
    kept.tally = tally;
    return tally.counts;
  });
}

/** Writers to a feed take turns, so no item can turn up later with a lower number. */
async function countNewcomers(
  db: Db,
  collection: FeedCollection,
  field: OptionField,
  earlier: Tally | undefined,
): Promise<Tally> {
  const items = db.selectFrom('feed_items').where('collection', '=', collection);
  // The expression keeps SQLite off the field's index, which it would read from end to end.
  const value = earlier ? sql<string>`${sql.ref(field)} || ''` : sql.ref<string>(field);
  const rows = await (earlier ? items.where('seq', '>', earlier.lastSeq) : items)
    .select([value.as('value'), sql<number>`count(*)`.as('count'), sql<number>`max(seq)`.as('seq')])
    .groupBy(value)
    .execute();

  const counts = new Map(earlier?.counts);
  let lastSeq = earlier?.lastSeq ?? 0;
  for (const row of rows) {
    counts.set(row.value, (counts.get(row.value) ?? 0) + row.count);
    lastSeq = Math.max(lastSeq, row.seq);
  }
  return { lastSeq, counts };
}
