import type { Db } from '#server/platform/db.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Incident } from '#shared/api/incidents.ts';
import { isAtLeast } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { addTo, firstOfEach } from '#shared/lists.ts';
import { dangerToPeople, findIncidents, incidentIdsOf, levelOf, roleBeside } from '../../alerts/index.ts';
import { concernsOf } from './concerns.ts';

/* A message's alerts, gathered into incidents as the inbox gathers them. */

/** No format lists more, so the rest are only counted. */
const MOST_DESCRIBED = 100;

/** Only the part of an incident that one message tells of. */
export interface ToldIncident extends Pick<Incident, 'id' | 'kind' | 'what' | 'level'> {
  gravest: Alert;
  alerts: Alert[];
  /** The gravest alert of each watch. Those there now come first, by distance. */
  lines: Alert[];
  /** Of the alerts whose watch the recipient owns. */
  ownedIds: string[];
  /** False once all of its alerts are withdrawn, told or not. */
  stands: boolean;
}

/** Takes the most urgent first, and keeps that order apart from putting danger to people before all else. */
async function byIncident(db: Db, alerts: Alert[]): Promise<Map<string, Alert[]>> {
  const incidentIds = await incidentIdsOf(
    db,
    alerts.map(({ id }) => id),
  );
  const groups = new Map<string, Alert[]>();
  for (const alert of alerts.toSorted((one, other) => dangerToPeople(other) - dangerToPeople(one)))
    addTo(groups, incidentIds.get(alert.id) ?? alert.id, alert);
  return groups;
}

const watchKeyOf = ({ watchCollection, watchId }: Pick<Alert, 'watchCollection' | 'watchId'>): string =>
  `${watchCollection} ${watchId}`;

/** Danger to people first, then by level. */
export async function toldIncidents(
  db: Db,
  alerts: Alert[],
  recipient?: string,
): Promise<{ items: ToldIncident[]; total: number }> {
  const groups = await byIncident(db, alerts);
  const ids = [...groups.keys()].slice(0, MOST_DESCRIBED);
  const concerns = recipient
    ? await concernsOf(
        db,
        ids.flatMap((id) => groups.get(id) ?? []),
      )
    : [];
  const owned = new Set(concerns.filter(({ owner }) => owner === recipient).map(({ id }) => id));

  const items = (await findIncidents(db, THE_PORTAL, ids)).flatMap((incident): ToldIncident[] => {
    const { id, kind, what, quiet } = incident;
    const told = inOrderOf(
      incident.alerts.map((alert) => alert.id),
      groups.get(id) ?? [],
      (alert) => alert.id,
    );
    const [gravest] = told;
    if (!gravest) return [];
    const lines = inOrderOf(incident.people.map(watchKeyOf), firstOfEach(told, watchKeyOf), watchKeyOf);
    const ownedIds = told.map((alert) => alert.id).filter((alertId) => owned.has(alertId));
    const stands = quiet !== 'withdrawn';
    return [{ id, kind, what, level: levelOf(told), gravest, alerts: told, lines, ownedIds, stands }];
  });
  return { items, total: groups.size };
}

/** Those without a key among `keys` stay at the end, as they are. */
function inOrderOf(keys: string[], alerts: Alert[], keyOf: (alert: Alert) => string): Alert[] {
  const places = new Map(keys.map((key, place) => [key, place]));
  const placeOf = (alert: Alert): number => places.get(keyOf(alert)) ?? keys.length;
  return alerts.toSorted((one, other) => placeOf(one) - placeOf(other));
}

/** By id, for each new alert on an event: the others that its watch has in that incident, and that still count. */
export async function companionsOnEvents(db: Db, alerts: Alert[]): Promise<Map<string, Alert[]>> {
  const groups = await byIncident(
    db,
    alerts.filter(({ collection, reopenedAt }) => collection === EVENTS && !reopenedAt),
  );
  const companions = new Map<string, Alert[]>();
  for (const incident of await findIncidents(db, THE_PORTAL, [...groups.keys()])) {
    for (const alert of groups.get(incident.id) ?? []) {
      const isCompanion = (other: Alert): boolean =>
        other.id !== alert.id && !other.quiet && watchKeyOf(other) === watchKeyOf(alert);
      companions.set(alert.id, incident.alerts.filter(isCompanion));
    }
  }
  return companions;
}

/** Whether it is another source's report of the same earthquake, and no graver. */
export function isCopyOf(alert: Alert, other: Alert): boolean {
  const shockOf = ({ date, raisedAt, source }: Alert): { time: number; source: string } => ({
    time: Date.parse(date ?? raisedAt),
    source,
  });
  return isAtLeast(other.level, alert.level) && roleBeside(shockOf(other), shockOf(alert)) === 'same';
}
