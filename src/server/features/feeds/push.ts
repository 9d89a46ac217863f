import { exclusively } from '#server/platform/database/engine-of.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { Fields } from '#shared/fields.ts';
import type { Document, UpsertCounts } from '../collections/index.ts';
import { readItem } from './list.ts';
import { type Feeds, findItem, findItems, finishWrites, keepItems, type Write, writeItem } from './store.ts';

/** Stores items that someone sent us, as opposed to those that a source lists. */
export function pushItems(
  feeds: Feeds,
  collection: FeedCollection,
  items: Document[],
): Promise<UpsertCounts> {
  return exclusively(feeds.db, collection, async (trx) => {
    const stored = await findItems(
      trx,
      collection,
      items.map((item) => item.id),
    );
    const counts = { added: 0, updated: 0 };
    const writes: Write[] = [];
    for (const item of items) {
      const write = await writeItem(trx, collection, item, stored.get(item.id));
      stored.set(item.id, write);
      writes.push(write);
      if (write.outcome !== 'unchanged') counts[write.outcome]++;
    }
    await keepItems(
      trx,
      [...stored.values()].map(({ seq }) => seq),
    );
    await finishWrites(trx, feeds, collection, writes);
    return counts;
  });
}

/** `change` is given the stored item, if any, and answers with the fields to write, or undefined to write nothing. */
export function changeItem(
  feeds: Feeds,
  collection: FeedCollection,
  id: string,
  change: (stored: Document | undefined) => Fields | undefined,
): Promise<Document | undefined> {
  return exclusively(feeds.db, collection, async (trx) => {
    const stored = await findItem(trx, collection, id);
    const fields = change(stored?.item);
    if (!fields) return undefined;
    const write = await writeItem(trx, collection, { ...fields, id }, stored);
    await keepItems(trx, [write.seq]);
    await finishWrites(trx, feeds, collection, [write]);
    return readItem(trx, collection, id);
  });
}
