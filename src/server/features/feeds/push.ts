import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { Document, UpsertCounts } from '../collections/index.ts';
import { findItems, writeItem } from './store.ts';

/** Stores items that someone sent us, as opposed to those that a source lists. */
export function pushItems(db: Db, collection: FeedCollection, items: Document[]): Promise<UpsertCounts> {
  return exclusively(db, collection, async (trx) => {
    const stored = await findItems(
      trx,
      collection,
      items.map((item) => item.id),
    );
    const counts = { added: 0, updated: 0 };
    for (const item of items) {
      const write = await writeItem(trx, collection, item, stored.get(item.id));
      stored.set(item.id, write);
      if (write.outcome !== 'unchanged') counts[write.outcome]++;
    }
    return counts;
  });
}
