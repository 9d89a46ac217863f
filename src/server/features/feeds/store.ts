import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import { timestamp } from '#server/platform/time.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { Document } from '../collections/index.ts';
import { columnsOf } from './columns.ts';

export interface StoredItem {
  seq: number;
  item: Document;
}

export interface Write extends StoredItem {
  outcome: 'added' | 'updated' | 'unchanged';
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
  if (!stored) {
    const { seq } = await trx
      .insertInto('feed_items')
      .values({ ...columnsOf(collection, given), arrivedAt: timestamp() })
      .returning('seq')
      .executeTakeFirstOrThrow();
    return { seq, item: given, outcome: 'added' };
  }

  const item = { ...stored.item, ...given, id: stored.item.id };
  if (isDeepStrictEqual(item, stored.item)) return { ...stored, outcome: 'unchanged' };
  await trx
    .updateTable('feed_items')
    .set(columnsOf(collection, item))
    .where('seq', '=', stored.seq)
    .execute();
  return { seq: stored.seq, item, outcome: 'updated' };
}

export async function deleteItem(trx: Db, collection: FeedCollection, id: string): Promise<boolean> {
  const { numDeletedRows } = await trx
    .deleteFrom('feed_items')
    .where('collection', '=', collection)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
