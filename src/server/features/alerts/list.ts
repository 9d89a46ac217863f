import type { Db } from '#server/platform/database/engine.ts';
import { containing } from '#server/platform/database/like-pattern.ts';
import { countRows } from '#server/platform/database/rows.ts';
import type { ListQuery } from '#server/platform/documents/collection.ts';
import { withVersions } from '#server/platform/edits/edits.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Role } from '#shared/api/session.ts';
import { foldedTerms } from '#shared/text-filter.ts';
import type { TrackedAlert } from './follow.ts';
import { ALERTS, findTracked, trackedOf } from './store.ts';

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

/** Most urgent first. */
export async function listAlerts(
  db: Db,
  { filters, limit, offset }: ListQuery,
  role: Role,
): Promise<Page<Alert>> {
  let alerts = db.selectFrom('alerts');
  if (role !== 'admin') alerts = alerts.where('collection', '!=', 'sources');
  for (const column of TEXT_COLUMNS) {
    const values = filters[column];
    if (values) alerts = alerts.where(column, 'in', values);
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

  const rows = await alerts
    .select('data')
    .orderBy('urgency', 'desc')
    .orderBy('date', 'desc')
    .orderBy('id', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  return { items: await presented(db, rows.map(trackedOf)), total: await countRows(alerts) };
}

/** Those that exist, most urgent first. */
export async function findAlerts(db: Db, ids: string[], role: Role): Promise<Alert[]> {
  const alerts = (await findTracked(db, ids)).filter((alert) => isShownTo(role, alert));
  return presented(db, alerts);
}

/** Alerts about sources are for admins. */
export function isShownTo(role: Role, { collection }: Pick<Alert, 'collection'>): boolean {
  return role === 'admin' || collection !== 'sources';
}

export function presented(db: Db, alerts: TrackedAlert[]): Promise<Alert[]> {
  const shown = alerts.map(({ memory: _, ...alert }) => alert);
  return withVersions(db, ALERTS, shown);
}
