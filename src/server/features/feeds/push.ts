import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { Document, UpsertCounts } from '#server/platform/documents/collection.ts';
import { refuseAsAboveCeiling } from '#server/platform/documents/collection.ts';
import { describeBulk } from '#server/platform/edits/describe.ts';
import { countVersion } from '#server/platform/edits/edits.ts';
import type { Portal } from '#server/platform/portal.ts';
import { FEED_LABELS, type FeedCollection } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import type { Tlp } from '#shared/tlp.ts';
import { isReport, mergedReport, REPORT, readWithVersion, recordItemEdit, titleOf } from './edits.ts';
import { itemsMatching, publicUnlessCleared } from './readable.ts';
import { deleteItem, findItem, findItems, finishWrites, keepItems, type Write, writeItem } from './store.ts';

/** Stores items that someone sent us, as opposed to those that a source lists. */
export function pushItems(
  feeds: Portal,
  collection: FeedCollection,
  items: Document[],
): Promise<UpsertCounts> {
  return exclusively(feeds.db, collection, async (trx) =>
    countsOf(await storePushed(trx, feeds, collection, items)),
  );
}

/** The same for a script's batch, which has a ceiling and an audit entry of its own. */
export function pushBatch(
  feeds: Portal,
  collection: FeedCollection,
  items: Document[],
  ceiling: Tlp,
): Promise<UpsertCounts> {
  return exclusively(feeds.db, collection, async (trx) => {
    await refuseAboveCeiling(
      trx,
      collection,
      items.map(({ id }) => id),
      ceiling,
    );
    const changed = await storePushed(trx, feeds, collection, items);
    const counts = countsOf(changed);
    if (changed.length === 0) return counts;
    const target = describeBulk(
      { ...counts },
      changed.map(({ item }) => titleOf(item)),
    );
    await audit(trx, { area: 'import', action: `Pushed to ${FEED_LABELS[collection]}`, target });
    return counts;
  });
}

/** Answers the writes that changed something. */
async function storePushed(
  trx: Db,
  feeds: Portal,
  collection: FeedCollection,
  items: Document[],
): Promise<Write[]> {
  const stored = await findItems(
    trx,
    collection,
    items.map(({ id }) => id),
  );
  const writes: Write[] = [];
  for (const item of items) {
    const before = stored.get(item.id);
    const isOfReport = before && isReport(collection, before.item);
    const given = isOfReport ? await mergedReport(trx, before.item, item) : item;
    const write = await writeItem(trx, collection, { ...given, id: item.id }, before);
    if (isOfReport) await countVersion(trx, REPORT, before.item, write.item);
    stored.set(item.id, write);
    writes.push(write);
  }
  await keepItems(
    trx,
    writes.map(({ seq }) => seq),
  );
  await finishWrites(trx, feeds, collection, writes);
  return writes.filter(({ outcome }) => outcome !== 'unchanged');
}

function countsOf(changed: Write[]): UpsertCounts {
  const added = changed.filter(({ outcome }) => outcome === 'added').length;
  return { added, updated: changed.length - added };
}

async function refuseAboveCeiling(
  trx: Db,
  collection: FeedCollection,
  ids: string[],
  ceiling: Tlp,
): Promise<void> {
  if (ids.length === 0) return;
  const items = itemsMatching(trx, collection, {}).where('id', 'in', ids);
  const readable = publicUnlessCleared(items, ceiling).select('seq');
  const hidden = await items.where('seq', 'not in', readable).select('id').executeTakeFirst();
  if (hidden) refuseAsAboveCeiling(`Document ${hidden.id}`);
}

/** `change` is given the stored item, if any, and answers with the fields to write, or undefined to write nothing. */
export function changeItem(
  feeds: Portal,
  collection: FeedCollection,
  id: string,
  change: (trx: Db, stored: Document | undefined) => Promise<Fields | undefined> | Fields | undefined,
): Promise<Document | undefined> {
  return exclusively(feeds.db, collection, async (trx) => {
    const stored = await findItem(trx, collection, id);
    const fields = await change(trx, stored?.item);
    if (!fields) return undefined;
    const write = await writeItem(trx, collection, { ...fields, id }, stored);
    await recordItemEdit(trx, collection, stored?.item, write.item);
    await keepItems(trx, [write.seq]);
    await finishWrites(trx, feeds, collection, [write]);
    return readWithVersion(trx, collection, id, 'RED');
  });
}

/** `mayRemove` is given the stored item, and may refuse. Answers whether it was removed. */
export function removeItem(
  feeds: Portal,
  collection: FeedCollection,
  id: string,
  mayRemove: (trx: Db, stored: Document) => Promise<boolean> | boolean,
): Promise<boolean> {
  return exclusively(feeds.db, collection, async (trx) => {
    const stored = await findItem(trx, collection, id);
    if (!stored || !(await mayRemove(trx, stored.item))) return false;
    await recordItemEdit(trx, collection, stored.item, undefined);
    return deleteItem(trx, feeds, collection, stored.item);
  });
}
