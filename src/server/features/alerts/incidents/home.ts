import { type Db, pluck } from '#server/platform/db.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Concerned, EventConcerns, MapConcerns } from '#shared/api/incidents.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { readableAlerts } from '../readable.ts';
import { isAboutPeople, subjectIdOf } from './columns.ts';
import type { TrackedIncident } from './describe.ts';
import { presentIdOf, readIncidents } from './find.ts';
import { pageOfIncidentIds } from './list.ts';

/* What Home says about us: the events to ring, whom each concerns, and the incident to look at first. */

const MOST_NAMED = 5;

export async function concernsOfMap(db: Db, reader: Reader): Promise<MapConcerns> {
  const counted = { status: 'open', quiet: 'false', limit: 1, offset: 0 } as const;
  const open = await pageOfIncidentIds(db, reader, counted);
  const waiting = await pageOfIncidentIds(db, reader, { ...counted, unacknowledged: 'true' });
  const [first] = await readIncidents(db, reader, waiting.total > 0 ? waiting.items : open.items);
  const events = readableAlerts(db, reader)
    .select('itemId')
    .distinct()
    .where((row) => row.and({ collection: EVENTS, withdrawn: 0 }))
    .where('status', '!=', 'dismissed');
  return {
    eventIds: await pluck(events),
    open: open.total,
    unacknowledged: waiting.total,
    first: first ? { id: first.id, title: first.title, level: first.level, ...whomOf(first) } : null,
  };
}

/** Distances are from this event, even if it is an aftershock. */
export async function concernsOfEvent(db: Db, reader: Reader, itemId: string): Promise<EventConcerns> {
  const subjectId = subjectIdOf({ collection: EVENTS, itemId, title: '' });
  const [event] = await readIncidents(db, reader, [subjectId], 'subjectId');
  const incidentId = event && (await presentIdOf(db, reader, event.alerts[0].id));
  return event && incidentId ? { incidentId, ...whomOf(event) } : { incidentId: null, whom: [], others: 0 };
}

function whomOf({ people, alerts }: TrackedIncident): Pick<EventConcerns, 'whom' | 'others'> {
  const standing = alerts.filter(({ withdrawal, status }) => !withdrawal && status !== 'dismissed');
  const watchIds = new Set(standing.map(({ watchId }) => watchId));
  const names = new Set(standing.filter((alert) => !isAboutPeople(alert)).map(({ watchName }) => watchName));
  const all: Concerned[] = [
    ...people
      .filter(({ watchId }) => watchIds.has(watchId))
      .map(({ name, km, headcount, presence }) => ({ name, km, headcount, presence })),
    ...[...names].map((name) => ({ name })),
  ];
  return { whom: all.slice(0, MOST_NAMED), others: Math.max(0, all.length - MOST_NAMED) };
}
