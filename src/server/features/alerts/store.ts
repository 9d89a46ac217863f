import { inBatches } from '#server/platform/batches.ts';
import { countRows } from '#server/platform/database/count-rows.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson, toJson } from '#server/platform/database/json-column.ts';
import { containing } from '#server/platform/database/like-pattern.ts';
import { searchText } from '#server/platform/database/search-text.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Page } from '#shared/api/replies.ts';
import type { Role } from '#shared/api/session.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/severity-levels.ts';
import { fold } from '#shared/text.ts';
import type { ListQuery } from '../collections/index.ts';

export const FILTER_COLUMNS = [
  'watchId',
  'watchCollection',
  'collection',
  'status',
  'level',
  'confidence',
  'assignee',
] as const;

/** Alerts are read, changed and written back, so whoever does that holds this lock. */
export const ALERTS_LOCK = 'alerts';

/** Most urgent first. Alerts about sources are for admins. */
export async function listAlerts(
  db: Db,
  { filters, limit, offset }: ListQuery,
  role: Role,
): Promise<Page<Alert>> {
  let alerts = db.selectFrom('alerts');
  if (role !== 'admin') alerts = alerts.where('collection', '!=', 'sources');
  for (const column of FILTER_COLUMNS) {
    const values = filters[column];
    if (values) alerts = alerts.where(column, 'in', values);
  }
  if (filters.quiet)
    alerts = alerts.where(
      'quiet',
      'in',
      filters.quiet.map((value) => Number(value === 'true')),
    );
  for (const text of filters.q ?? []) alerts = alerts.where(containing('text', fold(text.trim())));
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
  return { items: rows.map(({ data }) => fromJson<Alert>(data)), total: await countRows(alerts) };
}

export async function findAlerts(db: Db, ids: string[], role: Role = 'admin'): Promise<Alert[]> {
  if (ids.length === 0) return [];
  const rows = await db.selectFrom('alerts').select('data').where('id', 'in', ids).execute();
  return rows
    .map(({ data }) => fromJson<Alert>(data))
    .filter(({ collection }) => role === 'admin' || collection !== 'sources');
}

/** Those that are not quiet wait to be announced. */
export async function addAlerts(trx: Db, added: { alert: Alert; watchSeq?: number }[]): Promise<void> {
  if (added.length === 0) return;
  const rows = added.map(({ alert, watchSeq = null }) => ({
    ...rowOf(alert),
    watchSeq,
    unannouncedAt: alert.quiet === null ? timestamp() : null,
  }));
  await trx.insertInto('alerts').values(rows).execute();
}

/** Does nothing if the alert has just gone with its watch. */
export async function updateAlert(trx: Db, alert: Alert, { announce = false } = {}): Promise<void> {
  await trx
    .updateTable('alerts')
    .set({ ...rowOf(alert), ...(announce && { unannouncedAt: timestamp() }) })
    .where('id', '=', alert.id)
    .execute();
}

export async function openQuietAlertsOf(db: Db, watchSeqs: number[]): Promise<Alert[]> {
  const rows = await db
    .selectFrom('alerts')
    .select('data')
    .where('watchSeq', 'in', watchSeqs)
    .where('status', '=', 'open')
    .where('quiet', '=', 1)
    .execute();
  return rows.map(({ data }) => fromJson<Alert>(data));
}

export async function deleteAlerts(trx: Db, ids: string[]): Promise<void> {
  for await (const batch of inBatches(ids, 500))
    await trx.deleteFrom('alerts').where('id', 'in', batch).execute();
}

export async function deleteSourceAlertsExcept(trx: Db, sourceIds: string[]): Promise<void> {
  await trx
    .deleteFrom('alerts')
    .where('collection', '=', 'sources')
    .$if(sourceIds.length > 0, (alerts) => alerts.where('watchId', 'not in', sourceIds))
    .execute();
}

function rowOf(alert: Alert): Omit<Tables['alerts'], 'watchSeq' | 'unannouncedAt'> {
  const { id, watchId, watchCollection, collection, status, level, confidence } = alert;
  const raisedAt = alert.reopenedAt ?? alert.raisedAt;
  return {
    id,
    watchId,
    watchCollection,
    collection,
    status,
    level,
    confidence,
    quiet: Number(alert.quiet !== null),
    assignee: alert.assignee ?? '',
    urgency: urgencyOf(alert),
    date: alert.date ?? raisedAt,
    raisedAt,
    text: searchText([alert.title, alert.reason, alert.watchName, alert.note]),
    data: toJson(alert),
  };
}

/** In order of weight: still to be handled, not quiet, grave, sure. */
function urgencyOf({ status, quiet, level, confidence }: Alert): number {
  const stage = ['dismissed', 'confirmed', 'open'].indexOf(status);
  return (
    stage * 1000 +
    Number(quiet === null) * 100 +
    SEVERITY_LEVELS.indexOf(level) * 10 +
    Number(confidence === 'strong')
  );
}

/** When the alerts that wait to be announced were raised, so that delivery can let a burst finish. */
export async function unannouncedSpan(db: Db): Promise<{ first: string; last: string } | null> {
  const { first, last } = await db
    .selectFrom('alerts')
    .select(({ fn }) => [fn.min('unannouncedAt').as('first'), fn.max('unannouncedAt').as('last')])
    .where('unannouncedAt', '>', '')
    .executeTakeFirstOrThrow();
  return first && last ? { first, last } : null;
}

/** Hands each raising of an alert to one caller, once. One that was handled or fell quiet meanwhile is dropped. */
export async function takeUnannounced(trx: Db): Promise<Alert[]> {
  await engineOf(trx).lock(trx, ALERTS_LOCK);
  const rows = await trx
    .updateTable('alerts')
    .set({ unannouncedAt: null })
    .where('unannouncedAt', '>', '')
    .returning('data')
    .execute();
  return rows
    .map(({ data }) => fromJson<Alert>(data))
    .filter(({ status, quiet }) => status === 'open' && quiet === null)
    .sort((one, other) => urgencyOf(other) - urgencyOf(one));
}
