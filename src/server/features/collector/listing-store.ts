import type { Db } from '#server/platform/database/engine.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';

export interface Listing {
  sourceId: string;
  key: string;
  /** Null once someone has deleted the item. */
  itemId: string | null;
  data: string;
}

/** What any source of the collection has said under these keys. */
export function findListings(db: Db, collection: FeedCollection, keys: string[]): Promise<Listing[]> {
  return db
    .selectFrom('listings')
    .innerJoin('sources', 'sources.id', 'listings.sourceId')
    .leftJoin('feed_items', 'feed_items.seq', 'listings.itemSeq')
    .select(['sourceId', 'key', 'feed_items.id as itemId', 'listings.data'])
    .where('key', 'in', keys)
    .where('sources.collection', '=', collection)
    .execute();
}

export async function storeListings(
  trx: Db,
  listings: { sourceId: string; key: string; itemSeq: number; data: string }[],
): Promise<void> {
  if (listings.length === 0) return;
  await trx
    .insertInto('listings')
    .values(listings)
    .onConflict((conflict) =>
      conflict
        .columns(['key', 'sourceId'])
        .doUpdateSet(({ ref }) => ({ itemSeq: ref('excluded.itemSeq'), data: ref('excluded.data') })),
    )
    .execute();
}
