import { containing } from '#server/platform/database/like-pattern.ts';
import { countRows, type Db, type Rows } from '#server/platform/db.ts';
import type { ListQuery } from '#server/platform/documents/collection.ts';
import { itemsOfPage, type LongPage } from '#server/platform/documents/pages.ts';
import { versionColumn, withVersions } from '#server/platform/edits/edits.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Page } from '#shared/api/replies.ts';
import { foldedTerms } from '#shared/text-filter.ts';
import type { TrackedAlert } from './follow.ts';
import { inboxAlerts, readableAlerts } from './readable.ts';
import { ALERTS, findTracked, trackedOf } from './store.ts';
import { findLeads } from './stories.ts';

export const TEXT_COLUMNS = [
  'watchId',
  'watchCollection',
  'collection',
  'status',
  'level',
  'confidence',
  'assignee',
] as const;
const FLAG_COLUMNS = ['quiet', 'withdrawn', 'handedOver'] as const;

/** For a few alerts, which are all held in memory. */
export async function listAlerts(db: Db, reader: Reader, query: ListQuery): Promise<Page<Alert>> {
  const { items, total } = await pageOfAlerts(db, reader, query);
  const all: Alert[] = [];
  for await (const alert of items) all.push(alert);
  return { items: all, total };
}

/** Most urgent first. */
export async function pageOfAlerts(
  db: Db,
  reader: Reader,
  { filters, ...range }: ListQuery,
): Promise<LongPage<Alert>> {
  const alerts = filtered(db, reader, filters);
  const ordered = alerts
    .select(['id', versionColumn(ALERTS.kind, 'alerts.id')])
    .orderBy('urgency', 'desc')
    .orderBy('date', 'desc')
    .orderBy('id', 'desc');
  const items = itemsOfPage(ordered, 'id', range, (row) => {
    const { memory: _, ...alert } = trackedOf(row);
    return { ...alert, version: row.version };
  });
  return { items, total: await countRows(alerts) };
}

export function filtered(db: Db, reader: Reader, filters: ListQuery['filters']): Rows<'alerts'> {
  let alerts = inboxAlerts(db, reader);
  for (const column of TEXT_COLUMNS) {
    const values = filters[column];
    if (!values) continue;
    // A story may span two feeds, and have two assignees after a join.
    const stories = readableAlerts(db, reader)
      .select('partOf')
      .where('partOf', 'is not', null)
      .where(column, 'in', values);
    const isOfStory = column === 'collection' || column === 'assignee';
    alerts = alerts.where((row) =>
      isOfStory ? row(column, 'in', values).or('id', 'in', stories) : row(column, 'in', values),
    );
  }
  for (const column of FLAG_COLUMNS) {
    const flags = filters[column]?.map((value) => Number(value === 'true'));
    if (flags) alerts = alerts.where(column, 'in', flags);
  }
  if (filters.countedOrAssigned)
    alerts = alerts.where((row) => row('quiet', '=', 0).or('assignee', '!=', ''));
  for (const terms of (filters.q ?? []).map(foldedTerms))
    alerts = alerts.where((row) => row.and(terms.map((term) => containing('text', term))));
  for (const time of filters.since ?? [])
    alerts = alerts.where('raisedAt', '>=', new Date(time).toISOString());
  for (const time of filters.before ?? [])
    alerts = alerts.where('raisedAt', '<', new Date(time).toISOString());
  return alerts;
}

/** Those that exist, most urgent first. */
export async function findAlerts(db: Db, reader: Reader, ids: string[]): Promise<Alert[]> {
  return presented(db, await findTracked(db, reader, ids));
}

/** `findAlerts`, with each replaced by the alert that now stands for its story. */
export async function findInboxAlerts(db: Db, reader: Reader, ids: string[]): Promise<Alert[]> {
  return presented(db, await findLeads(db, reader, ids));
}

export function countOpenAlerts(db: Db, reader: Reader): Promise<number> {
  return countRows(inboxAlerts(db, reader).where('status', '=', 'open').where('withdrawn', '=', 0));
}

export function presented(db: Db, alerts: TrackedAlert[]): Promise<Alert[]> {
  const shown = alerts.map(({ memory: _, ...alert }) => alert);
  return withVersions(db, ALERTS, shown);
}
