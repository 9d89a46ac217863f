import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { atOneMoment, exclusively } from '#server/platform/database/engine-of.ts';
import {
  type Document,
  refuseAsAboveCeiling,
  type UpsertCounts,
} from '#server/platform/documents/collection.ts';
import { describeBulk, type FieldWords } from '#server/platform/edits/describe.ts';
import {
  auditEdit,
  changesToApply,
  countVersion,
  type Editable,
  recordEdit,
  withVersions,
} from '#server/platform/edits/edits.ts';
import { changedPaths } from '#server/platform/edits/merge.ts';
import type { Portal } from '#server/platform/portal.ts';
import { eventReport } from '#shared/api/feeds.ts';
import { isStaffReport } from '#shared/feeds/events.ts';
import { FEED_LABELS, type FeedCollection } from '#shared/feeds/kinds.ts';
import { type Fields, textAt } from '#shared/fields.ts';
import type { Tlp } from '#shared/tlp.ts';
import { readItem } from './list.ts';
import { documentsOf, itemsMatching, publicUnlessCleared } from './readable.ts';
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

const WORDS: FieldWords = {
  title: 'Title',
  category: 'Category',
  level: 'Severity',
  event_date: 'Date and time',
  latitude: 'Latitude',
  longitude: 'Longitude',
  location: 'Location',
  description: 'Description',
  link: 'Link',
  ended: 'Ended',
};

function titleOf(item: Document): string {
  return textAt(item, 'victim') || textAt(item, 'title') || item.id;
}

const REPORT: Editable<Document> = {
  kind: 'staff-reports',
  area: 'feed',
  noun: 'a staff report',
  words: WORDS,
  rules: { together: ['latitude', 'longitude'] },
  nameOf: titleOf,
  valuesOf: (event) => Object.fromEntries(Object.keys(eventReport.shape).map((name) => [name, event[name]])),
};

export function isReport(collection: FeedCollection, item: Document | undefined): boolean {
  return collection === 'scraped_events' && item !== undefined && isStaffReport(item);
}

/** Only staff reports have versions: other items are rewritten by their sources. They are read again with them. */
export async function withReportVersions(
  db: Db,
  collection: FeedCollection,
  items: Document[],
): Promise<Document[]> {
  const ids = items.filter((item) => isReport(collection, item)).map(({ id }) => id);
  if (ids.length === 0) return items;
  const reports = await atOneMoment(db, async (now) =>
    withVersions(now, REPORT, await documentsOf(itemsMatching(now, collection, {}).where('id', 'in', ids))),
  );
  const byId = new Map(reports.map((report) => [report.id, report]));
  return items.map((item) => byId.get(item.id) ?? item);
}

/** In a transaction or a snapshot. */
export async function readWithVersion(
  db: Db,
  collection: FeedCollection,
  id: string,
  ceiling: Tlp,
): Promise<Document | undefined> {
  const item = await readItem(db, collection, id, ceiling);
  return item && isReport(collection, item) ? (await withVersions(db, REPORT, [item]))[0] : item;
}

/** Of what was sent for a staff report, what is to be written. */
export function mergedReport(trx: Db, stored: Document, { version, ...sent }: Fields): Promise<Fields> {
  return changesToApply(trx, REPORT, stored, {
    ...sent,
    version: typeof version === 'number' ? version : undefined,
  });
}

/** For a change that someone made to one item, by any route. */
async function recordItemEdit(
  trx: Db,
  collection: FeedCollection,
  before: Document | undefined,
  after: Document | undefined,
): Promise<void> {
  const isReportEdit =
    before && after
      ? isReport(collection, before) && differInReport(before, after)
      : isReport(collection, before ?? after);
  if (isReportEdit) return recordEdit(trx, REPORT, before, after);

  const noun = `an item of ${FEED_LABELS[collection]}`;
  const valuesOf = ({ id: _id, asSent: _asSent, ...values }: Document): Fields => values;
  return auditEdit(trx, { ...REPORT, noun, valuesOf }, before, after);
}

function differInReport(before: Document, after: Document): boolean {
  return changedPaths(REPORT.valuesOf(before), REPORT.valuesOf(after)).length > 0;
}
