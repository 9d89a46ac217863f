import { isDeepStrictEqual } from 'node:util';
import { recordChanges } from '#server/platform/arrivals.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { noteChange } from '#server/platform/database/remembered.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { storeSearchText } from '#server/platform/database/search-text.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { Portal } from '#server/platform/portal.ts';
import { HOUR, timestamp } from '#server/platform/time.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { columnsOf, filterText, indexCountries, weightOf } from './columns.ts';
import { nextItem } from './next-item.ts';
import { noteRevision } from './tallies.ts';

/** An event that eases and is back within this time has only wavered. */
const WAVERING_MS = 12 * HOUR;

export interface StoredItem {
  seq: number;
  item: Document;
}

export interface Write extends StoredItem {
  outcome: 'added' | 'updated' | 'unchanged';
  /** What an update replaced. */
  before?: Document;
}

/** Whoever writes items calls this before committing. `isBacklog` says that they are not fresh news. */
export async function finishWrites(
  trx: Db,
  feeds: Portal,
  collection: FeedCollection,
  writes: Write[],
  isBacklog = false,
): Promise<void> {
  const items = writes.filter(({ outcome }) => outcome !== 'unchanged');
  if (items.length === 0) return;
  // In one statement, because SQLite writes a new piece of its index for each.
  const texts = new Map(items.map(({ seq, item }) => [seq, { seq, text: filterText(item) }]));
  await storeSearchText(trx, 'feed_search', [...texts.values()]);
  await indexCountries(trx, collection, items);
  const isRevision = items.some(({ outcome }) => outcome === 'updated');
  await (isRevision ? noteRevision : noteChange)(trx, collection);
  await feeds.onItemsStored(trx, { collection, ids: items.map(({ item }) => item.id), isBacklog });

  const changes = items
    // A change of advice is found by comparing with the level that we held, so it is news even in a first collection.
    .filter(({ item }) => !isBacklog || item.adviceChange)
    .map(({ seq, item, before }) => ({
      key: item.id,
      itemSeq: seq,
      before: weightOf(collection, before),
      after: weightOf(collection, item),
    }));
  await recordChanges(trx, collection, changes, timestamp(-WAVERING_MS));
}

export async function newestArrivals(
  db: Db,
  collection: FeedCollection,
  { before, limit }: { before?: number; limit: number },
): Promise<StoredItem[]> {
  let query = db
    .selectFrom('feed_items')
    .select(['seq', 'data', 'arrivedAt'])
    .where('collection', '=', collection);
  if (before !== undefined) query = query.where('seq', '<', before);
  const rows = await query.orderBy('seq', 'desc').limit(limit).execute();
  return rows.map(({ seq, data, arrivedAt }) => ({ seq, item: { ...fromJson<Document>(data), arrivedAt } }));
}

export async function findItems(
  db: Db,
  collection: FeedCollection,
  ids: string[],
): Promise<Map<string, StoredItem>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('feed_items')
    .select(['seq', 'id', 'data'])
    .where('collection', '=', collection)
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ seq, id, data }) => [id, { seq, item: fromJson<Document>(data) }]));
}

export async function findItem(
  db: Db,
  collection: FeedCollection,
  id: string,
): Promise<StoredItem | undefined> {
  return (await findItems(db, collection, [id])).get(id);
}

/** The one place where a feed item is written. Its fields are laid over those of `stored`, if there is one. */
export async function writeItem(
  trx: Db,
  collection: FeedCollection,
  given: Document,
  stored: StoredItem | undefined,
): Promise<Write> {
  const item = nextItem(collection, given, stored?.item);
  if (stored && isDeepStrictEqual(item, stored.item)) return { ...stored, outcome: 'unchanged' };

  const columns = columnsOf(collection, item);
  if (stored) {
    await trx.updateTable('feed_items').set(columns).where('seq', '=', stored.seq).execute();
    return { seq: stored.seq, item, outcome: 'updated', before: stored.item };
  }
  const { seq } = await trx
    .insertInto('feed_items')
    .values({ ...columns, arrivedAt: timestamp() })
    .returning('seq')
    .executeTakeFirstOrThrow();
  return { seq, item, outcome: 'added' };
}

/** Exempts the items from retention. */
export async function keepItems(trx: Db, seqs: number[]): Promise<void> {
  if (seqs.length === 0) return;
  await trx.updateTable('feed_items').set({ kept: 1 }).where('seq', 'in', seqs).execute();
}

export async function deleteItem(
  trx: Db,
  feeds: Portal,
  collection: FeedCollection,
  item: Document,
): Promise<boolean> {
  const { numDeletedRows } = await trx
    .deleteFrom('feed_items')
    .where('collection', '=', collection)
    .where('id', '=', item.id)
    .executeTakeFirstOrThrow();
  await noteRevision(trx, collection);
  await feeds.onItemDeleted(trx, collection, item);
  return numDeletedRows > 0n;
}
