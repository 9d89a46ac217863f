import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { Fields } from '#shared/fields.ts';
import type { Tlp } from '#shared/tlp.ts';
import { type Document, refuseAsAboveCeiling, type UpsertCounts } from '../collections/index.ts';
import { itemsMatching, publicUnlessCleared, readItem } from './list.ts';
import { type Feeds, findItem, findItems, finishWrites, keepItems, type Write, writeItem } from './store.ts';

/** Stores items that someone sent us, as opposed to those that a source lists. */
export function pushItems(
  feeds: Feeds,
  collection: FeedCollection,
  items: Document[],
  ceiling: Tlp = 'RED',
): Promise<UpsertCounts> {
  return exclusively(feeds.db, collection, async (trx) => {
    const ids = items.map((item) => item.id);
    const stored = await findItems(trx, collection, ids);
    await refuseAboveCeiling(trx, collection, [...stored.keys()], ceiling);

    const counts = { added: 0, updated: 0 };
    const writes: Write[] = [];
    for (const item of items) {
      const write = await writeItem(trx, collection, item, stored.get(item.id));
      stored.set(item.id, write);
      writes.push(write);
      if (write.outcome !== 'unchanged') counts[write.outcome]++;
    }
    const seqs = writes.map(({ seq }) => seq);
    await keepItems(trx, seqs);
    await finishWrites(trx, feeds, collection, writes);
    return counts;
  });
}

async function refuseAboveCeiling(
  trx: Db,
  collection: FeedCollection,
  ids: string[],
  ceiling: Tlp,
): Promise<void> {
  if (ids.length === 0) return;
  const items = itemsMatching(trx, collection, {}).where('id', 'in', ids);
  const rows = await publicUnlessCleared(items, ceiling).select('id').execute();
  const readable = new Set(rows.map(({ id }) => id));
  const hidden = ids.find((id) => !readable.has(id));
  if (hidden) refuseAsAboveCeiling(`Document ${hidden}`);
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
