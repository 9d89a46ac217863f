import { type Db, pluck } from '#server/platform/db.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import type { Incident } from '#shared/api/incidents.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import { addTo } from '#shared/lists.ts';
import { readableWatches, watchOf } from '../../watchlist/index.ts';
import type { TrackedAlert } from '../follow.ts';
import { presented } from '../list.ts';
import { readableAlerts } from '../readable.ts';
import { trackedOf } from '../store.ts';
import { isAboutPeople, STAGE_WEIGHT } from './columns.ts';
import { describeIncident, type TrackedIncident } from './describe.ts';
import { findEvents } from './events.ts';

const IDS_PER_QUERY = 500;
const INCIDENTS_AT_ONCE = 20;
const MOST_ALERTS = 1000;
const LISTED_ALERTS = 50;
const LISTED_OLD_ENTRIES = 5;

/** By alert id, for those that exist. */
export async function incidentIdsOf(db: Db, alertIds: string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for await (const ids of inBatches(alertIds, IDS_PER_QUERY)) {
    const rows = await readableAlerts(db, THE_PORTAL)
      .select(['id', 'incidentId'])
      .where('id', 'in', ids)
      .execute();
    for (const { id, incidentId } of rows) found.set(id, incidentId);
  }
  return found;
}

/** The id may be one that the incident had before it was gathered under another, or that of one of its alerts. */
export async function presentIdOf(db: Db, reader: Reader, id: string): Promise<string | undefined> {
  for (const column of ['incidentId', 'id', 'subjectId'] as const) {
    const [found] = await pluck(
      readableAlerts(db, reader).select('incidentId').where(column, '=', id).limit(1),
    );
    if (found) return found;
  }
  return undefined;
}

/** Takes any id that `presentIdOf` does. */
export async function findIncident(db: Db, reader: Reader, id: string): Promise<Incident | undefined> {
  const found = await findTrackedIncident(db, reader, id);
  return found && presentedIncident(db, found, MOST_ALERTS);
}

export async function findTrackedIncident(
  db: Db,
  reader: Reader,
  id: string,
): Promise<TrackedIncident | undefined> {
  const presentId = await presentIdOf(db, reader, id);
  return presentId ? (await readIncidents(db, reader, [presentId]))[0] : undefined;
}

/** By their present ids, in that order, as a list gives them. */
export async function findIncidents(db: Db, reader: Reader, ids: string[]): Promise<Incident[]> {
  const found: Incident[] = [];
  for await (const batch of inBatches(ids, INCIDENTS_AT_ONCE)) {
    for (const incident of await readIncidents(db, reader, batch))
      found.push(
        await presentedIncident(
          db,
          incident,
          incident.kind === 'old entries' ? LISTED_OLD_ENTRIES : LISTED_ALERTS,
        ),
      );
  }
  return found;
}

async function presentedIncident(db: Db, incident: TrackedIncident, mostAlerts: number): Promise<Incident> {
  return { ...incident, alerts: await presented(db, incident.alerts.slice(0, mostAlerts)) };
}

/** By subject, each event is described as if it were an incident by itself. */
export async function readIncidents(
  db: Db,
  reader: Reader,
  ids: string[],
  by: 'incidentId' | 'subjectId' = 'incidentId',
): Promise<TrackedIncident[]> {
  if (ids.length === 0) return [];
  const rows = await readableAlerts(db, reader)
    .select(['incidentId', 'subjectId', 'data'])
    .where(by, 'in', ids)
    .execute();
  const members = new Map<string, TrackedAlert[]>();
  const subjects = new Map<TrackedAlert, string>();
  for await (const row of inSlices(rows)) {
    const alert = trackedOf(row);
    addTo(members, row[by], alert);
    subjects.set(alert, row.subjectId);
  }
  const events = await findEvents(db, [...subjects.values()]);
  const watches = await watchesOf(db, reader, [...subjects.keys()].filter(isAboutPeople));
  const around = {
    now: Date.now(),
    watchOf: ({ memory }: TrackedAlert) => watches.get(memory.watchSeq ?? 0),
    eventOf: (alert: TrackedAlert) => events.get(subjects.get(alert) ?? ''),
  };
  return ids.flatMap((id) => describeIncident(id, members.get(id) ?? [], around) ?? []);
}

async function watchesOf(db: Db, reader: Reader, alerts: TrackedAlert[]): Promise<Map<number, AnyWatch>> {
  const watches = new Map<number, AnyWatch>();
  const seqs = new Set(alerts.flatMap(({ memory }) => memory.watchSeq ?? []));
  for await (const batch of inBatches([...seqs], IDS_PER_QUERY)) {
    const rows = await readableWatches(db, reader)
      .select(['seq', 'collection', 'data'])
      .where('seq', 'in', batch)
      .execute();
    for (const row of rows) watches.set(row.seq, watchOf(row));
  }
  return watches;
}

/** Those on which a person did something from `from` until before `to`, the gravest first. */
export async function incidentsHandledIn(
  db: Db,
  reader: Reader,
  from: string,
  to: string,
): Promise<Incident[]> {
  const handled = readableAlerts(db, reader).select('incidentId').where('handledAt', '>=', from);
  const ids = readableAlerts(db, reader)
    .select('incidentId')
    .where('incidentId', 'in', handled)
    .groupBy('incidentId')
    // Without the thousands, which say whether it still counts.
    .orderBy(({ fn, eb }) => fn.max(eb('gravity', '%', STAGE_WEIGHT)), 'desc')
    .orderBy('incidentId');
  const incidents = await findIncidents(db, reader, await pluck(ids));
  return incidents.filter(({ log }) => log.some(({ at, by }) => by && at >= from && at < to));
}

/**
 * By incident, the ids of the severe and extreme alerts that are open and count, and that nobody has acknowledged.
 * Incidents with none raised since that time are left out. The longest waiting comes first.
 */
export async function unacknowledgedIncidents(db: Db, since: string): Promise<Map<string, string[]>> {
  const grave = readableAlerts(db, THE_PORTAL).where('level', 'in', ['severe', 'extreme']);
  const rows = await grave
    .select(['id', 'incidentId'])
    .where('incidentId', 'in', grave.select('incidentId').where('unacknowledgedAt', '>=', since))
    .where('unacknowledgedAt', 'is not', null)
    .orderBy('unacknowledgedAt')
    .execute();
  const incidents = new Map<string, string[]>();
  for (const { id, incidentId } of rows) addTo(incidents, incidentId, id);
  return incidents;
}
