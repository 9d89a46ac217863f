import { sql } from 'kysely';
import { searchText } from '#server/platform/database/search-text.ts';
import { type Db, fromJson, pluck, type Tables, toJson } from '#server/platform/db.ts';
import { countVersion, type Editable, forgetVersions } from '#server/platform/edits/edits.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Pass } from '#server/platform/passes.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { readableWatches } from '../watchlist/index.ts';
import type { TrackedAlert } from './follow.ts';
import { incidentColumns, lastRaisedAt } from './incidents/columns.ts';
import { readableAlerts } from './readable.ts';

type Row = Tables['alerts'];
/** The columns that mark an alert as waiting to be sent. */
export type Mark = 'unannouncedAt' | 'assignedAt';

const IDS_PER_QUERY = 1000;

/** Alerts are read, changed and written back, so whoever does that holds this lock. It is the last to be taken. */
export const ALERTS_LOCK = 'alerts';

export const ALERTS: Editable<TrackedAlert> = {
  kind: 'alerts',
  area: 'alert',
  noun: 'an alert',
  words: { status: 'Status', assignee: 'Assigned to' },
  nameOf: ({ title, watchName }) => title || watchName,
  // Notes are only added, so they make a new version but never clash. Being raised again makes one too.
  valuesOf: ({ status, assignee, log, reopenedAt }) => ({ status, assignee, notes: log.length, reopenedAt }),
};

/** Those that exist, most urgent first. */
export async function findTracked(db: Db, reader: Reader, ids: string[]): Promise<TrackedAlert[]> {
  const rows: Pick<Row, 'urgency' | 'date' | 'data'>[] = [];
  for await (const batch of inBatches([...new Set(ids)], IDS_PER_QUERY)) {
    const alerts = readableAlerts(db, reader).where('id', 'in', batch);
    rows.push(...(await alerts.select(['urgency', 'date', 'data']).execute()));
  }
  return rows
    .sort((one, other) => other.urgency - one.urgency || other.date.localeCompare(one.date))
    .map(trackedOf);
}

/** The held alerts whose wait is over. */
export async function findHeld(db: Db): Promise<TrackedAlert[]> {
  const due = readableAlerts(db, THE_PORTAL).where('heldUntil', '<=', timestamp());
  return (await due.select('data').execute()).map(trackedOf);
}

export function trackedOf({ data }: Pick<Row, 'data'>): TrackedAlert {
  return fromJson<TrackedAlert>(data);
}

export type AlertOfItem = Pick<Row, 'id' | 'itemId' | 'watchSeq' | 'level'>;

/** Without `itemIds`, those of the whole collection. */
export function alertsOfItems(
  db: Db,
  collection: Alert['collection'],
  itemIds?: string[],
): Promise<AlertOfItem[]> {
  const alerts = readableAlerts(db, THE_PORTAL)
    .select(['id', 'itemId', 'watchSeq', 'level'])
    .where('collection', '=', collection);
  return (itemIds ? alerts.where('itemId', 'in', itemIds) : alerts).execute();
}

export async function itemsAlertedFor(
  db: Db,
  collection: Alert['collection'],
  watchSeqs: number[],
): Promise<string[]> {
  const ids = new Set<string>();
  for await (const batch of inBatches(watchSeqs, IDS_PER_QUERY)) {
    // The collection is compared here, or the database would read all of its alerts for each batch.
    const alerts = readableAlerts(db, THE_PORTAL)
      .select(['collection', 'itemId'])
      .where('watchSeq', 'in', batch);
    for (const alert of await alerts.execute()) if (alert.collection === collection) ids.add(alert.itemId);
  }
  return [...ids];
}

export function alertIdsOfWatch(
  db: Db,
  collection: Tables['watches']['collection'],
  id: string,
): Promise<string[]> {
  const watch = readableWatches(db, THE_PORTAL)
    .select('seq')
    .where('collection', '=', collection)
    .where('id', '=', id);
  return pluck(readableAlerts(db, THE_PORTAL).select('id').where('watchSeq', '=', watch));
}

export interface Revision {
  /** A new alert has none. */
  before?: TrackedAlert;
  alert: TrackedAlert;
  notifies: boolean;
}

/** In one statement. Those that notify wait to be announced, and so do those that were waiting already. */
export async function storeAlerts(trx: Db, revisions: Revision[]): Promise<void> {
  const now = timestamp();
  const rows = revisions.map(({ alert, notifies }) => {
    const row = rowOf(alert);
    return { ...row, incidentId: row.subjectId, unannouncedAt: notifies ? now : null };
  });
  if (!rows[0]) return;
  // Only `placeAlerts` moves an alert to another incident.
  const columns = Object.keys(rows[0]).filter((column) => column !== 'id' && column !== 'incidentId');
  await trx
    .insertInto('alerts')
    .values(rows)
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet(({ fn }) => ({
        ...Object.fromEntries(columns.map((column) => [column, sql.ref(`excluded.${column}`)])),
        unannouncedAt: fn.coalesce('excluded.unannouncedAt', 'alerts.unannouncedAt'),
      })),
    )
    .execute();
  for (const { before, alert } of revisions) if (before) await countVersion(trx, ALERTS, before, alert);
}

export async function updateAlert(
  trx: Db,
  before: TrackedAlert,
  alert: TrackedAlert,
  marks: Partial<Pick<Row, Mark>>,
): Promise<void> {
  await trx
    .updateTable('alerts')
    .set({ ...rowOf(alert), ...marks })
    .where('id', '=', alert.id)
    .execute();
  await countVersion(trx, ALERTS, before, alert);
}

export async function deleteAlerts(trx: Db, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await trx.deleteFrom('alerts').where('id', 'in', ids).execute();
  await forgetVersions(trx, ALERTS, ids);
}

function rowOf(alert: TrackedAlert): Omit<Row, Mark | 'incidentId'> {
  const { id, watchId, watchCollection, collection, itemId, status, level, confidence, memory } = alert;
  const raisedAt = lastRaisedAt(alert);
  return {
    id,
    watchSeq: memory.watchSeq,
    watchId,
    watchCollection,
    collection,
    itemId,
    partOf: alert.partOf ?? null,
    status,
    level,
    confidence,
    quiet: Number(alert.quiet !== null),
    withdrawn: Number(alert.withdrawal !== null),
    assignee: alert.assignee ?? '',
    handedOver: Number(alert.handedOverBy !== null),
    urgency: urgencyOf(alert),
    date: alert.date ?? raisedAt,
    raisedAt,
    heldUntil: memory.isHeld ? memory.calmUntil : null,
    text: filterText(alert),
    data: toJson(alert),
    ...incidentColumns(alert),
  };
}

function filterText({ title, reason, watchName, log, reports = [] }: TrackedAlert): string {
  const others = reports.map((report) => report.title);
  return searchText([title, reason, watchName, [...log.map(({ text }) => text), ...others]]);
}

/** Sorts by status, then counted before quiet before withdrawn, then by level, then by confidence. */
function urgencyOf({ status, quiet, level, confidence }: TrackedAlert): number {
  const stage = ['dismissed', 'confirmed', 'open'].indexOf(status);
  const standing = Number(quiet === null) - Number(quiet === 'withdrawn');
  return (
    stage * 1000 + standing * 100 + SEVERITY_LEVELS.indexOf(level) * 10 + Number(confidence === 'strong')
  );
}

const ALERTS_PER_STEP = 100;

/** One step of a pass. */
export function alertIdsAfter(trx: Db, after: string | null): Promise<string[]> {
  const later = readableAlerts(trx, THE_PORTAL).where('id', '>', after ?? '');
  return pluck(later.select('id').orderBy('id').limit(ALERTS_PER_STEP));
}

/** It writes only the filter's text, so no alert gets a new version or is announced again. */
export const alertSearchPass: Pass<string> = {
  name: 'search text of alerts in plain signs',
  lock: ALERTS_LOCK,
  keysAfter: alertIdsAfter,
  async rewrite(trx, ids) {
    const alerts = readableAlerts(trx, THE_PORTAL).where('id', 'in', ids);
    for (const row of await alerts.select(['id', 'text', 'data']).execute()) {
      const text = filterText(trackedOf(row));
      if (text !== row.text) await trx.updateTable('alerts').set({ text }).where('id', '=', row.id).execute();
    }
  },
};
