import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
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
import { inSlices } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { eventReport } from '#shared/api/feeds.ts';
import { isStaffReport } from '#shared/feeds/events.ts';
import { FEED_KINDS, FEED_LABELS, type FeedCollection } from '#shared/feeds/kinds.ts';
import { type Fields, textAt } from '#shared/fields.ts';
import { documentsOf, feedItems, withheldItems } from './readable.ts';
import { changeFeed, deleteItems, type ItemWriter, type Write } from './store.ts';

// What people and scripts write to a feed, as opposed to what sources list. It is exempt from retention.

const KEPT = { keep: true };

/** For the portal's own examples, so it has no audit entry. */
export function pushItems(
  portal: Portal,
  collection: FeedCollection,
  documents: Document[],
): Promise<UpsertCounts> {
  return changeFeed(portal, collection, KEPT, async (trx, items) =>
    countsOf(await putAll(trx, items, collection, documents)),
  );
}

/** A script's batch. One that changes nothing leaves no audit entry. */
export function pushBatch(
  portal: Portal,
  reader: Reader,
  collection: FeedCollection,
  documents: Document[],
): Promise<UpsertCounts> {
  return changeFeed(portal, collection, KEPT, async (trx, items) => {
    const ids = new Set(documents.map(({ id }) => id));
    const withheld = await withheldItems(trx, reader, collection).select('id').execute();
    const refused = withheld.find(({ id }) => ids.has(id));
    if (refused) refuseAsAboveCeiling(`Document ${refused.id}`);

    const changed = await putAll(trx, items, collection, documents);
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

/** Returns the writes that changed something. */
async function putAll(
  trx: Db,
  items: ItemWriter,
  collection: FeedCollection,
  documents: Document[],
): Promise<Write[]> {
  await items.find(documents.map(({ id }) => id));
  const writes: Write[] = [];
  for await (const sent of inSlices(documents)) {
    const { id } = sent;
    const before = (await items.find([id])).get(id);
    const isOfReport = before && isReport(collection, before);
    const write = await items.put(isOfReport ? { ...(await mergedReport(trx, before, sent)), id } : sent);
    if (isOfReport) await countVersion(trx, REPORT, before, write.item);
    if (write.outcome !== 'unchanged') writes.push(write);
  }
  return writes;
}

function countsOf(changed: Write[]): UpsertCounts {
  const added = changed.filter(({ outcome }) => outcome === 'added').length;
  return { added, updated: changed.length - added };
}

/** `change` is given the stored item, if any, and returns the fields to write, or undefined to write nothing. */
export function changeItem(
  portal: Portal,
  reader: Reader,
  collection: FeedCollection,
  id: string,
  change: (trx: Db, stored: Document | undefined) => Promise<Fields | undefined> | Fields | undefined,
): Promise<Document | undefined> {
  return changeFeed(portal, collection, KEPT, async (trx, items) => {
    const stored = (await items.find([id])).get(id);
    if (stored && !(await readItem(trx, reader, collection, id))) return undefined;
    const fields = await change(trx, stored);
    if (!fields) return undefined;
    const { item } = await items.put({ ...fields, id });
    await items.flush();
    await recordItemEdit(trx, collection, stored, item);
    // The reader sent the item or could read it before, even if it is now above their ceiling.
    return readItem(trx, THE_PORTAL, collection, id);
  });
}

/** `check` is given the stored item, and may throw a refusal. Returns whether it was removed. */
export function removeItem(
  portal: Portal,
  reader: Reader,
  collection: FeedCollection,
  id: string,
  check?: (stored: Document) => void,
): Promise<boolean> {
  return changeFeed(portal, collection, {}, async (trx, items) => {
    const [stored, seq] = [(await items.find([id])).get(id), items.seqOf(id)];
    if (!stored || seq === null || !(await readItem(trx, reader, collection, id))) return false;
    check?.(stored);
    await recordItemEdit(trx, collection, stored, undefined);
    await deleteItems(trx, collection, [seq]);
    await portal.onItemDeleted(trx, collection, stored);
    return true;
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
  return FEED_KINDS[collection].shape === 'event' && item !== undefined && isStaffReport(item);
}

/** Only a staff report has a version, since sources rewrite the others. So that the two match, `db` is a transaction or a snapshot. */
export async function readItem(
  db: Db,
  reader: Reader,
  collection: FeedCollection,
  id: string,
): Promise<Document | undefined> {
  const [item] = await documentsOf(feedItems(db, reader, collection).where('id', '=', id));
  return item && isReport(collection, item) ? (await withVersions(db, REPORT, [item]))[0] : item;
}

/** Merges what was sent for a staff report with changes made since its version, and returns the fields to write. */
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
