import type { Db } from '#server/platform/database/engine.ts';
import { atOneMoment } from '#server/platform/database/engine-of.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { FieldWords } from '#server/platform/edits/describe.ts';
import {
  auditEdit,
  changesToApply,
  type Editable,
  recordEdit,
  withVersions,
} from '#server/platform/edits/edits.ts';
import { changedPaths } from '#server/platform/edits/merge.ts';
import { eventReport } from '#shared/api/feeds.ts';
import { isStaffReport } from '#shared/feeds/events.ts';
import { FEED_LABELS, type FeedCollection } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { textAt } from '#shared/fields.ts';
import type { Tlp } from '#shared/tlp.ts';
import { readItem } from './list.ts';
import { documentsOf, itemsMatching } from './readable.ts';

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

export function titleOf(item: Document): string {
  return textAt(item, 'victim') || textAt(item, 'title') || item.id;
}

export const REPORT: Editable<Document> = {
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
export async function recordItemEdit(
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
