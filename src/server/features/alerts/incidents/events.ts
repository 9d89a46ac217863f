import { isDeepStrictEqual } from 'node:util';
import { type Db, overwrite, type Tables } from '#server/platform/db.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { magnitudeIn } from '#server/sources/reading/severity.ts';
import { knownCategory } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import type { TrackedAlert } from '../follow.ts';
import { readItems } from '../items.ts';
import { readableAlerts } from '../readable.ts';
import { subjectIdOf } from './columns.ts';
import { LONGEST_SEQUENCE_MS, mainShocks, type Quake } from './shocks.ts';

/* Where and when the events with alerts happened, and which main shock each earthquake is gathered under. */

export type EventFacts = Tables['incident_events'];

const AT_ONCE = 250;

/** By subject id. */
export async function findEvents(db: Db, subjectIds: string[]): Promise<Map<string, EventFacts>> {
  const found = new Map<string, EventFacts>();
  for await (const batch of inBatches([...new Set(subjectIds)], AT_ONCE)) {
    const rows = await db.selectFrom('incident_events').selectAll().where('subjectId', 'in', batch).execute();
    for (const row of rows) found.set(row.subjectId, row);
  }
  return found;
}

/** Reads the alerts' events again. Answers the incident of each, and of each other event that has moved, by subject id. */
export async function gatherEvents(trx: Db, alerts: TrackedAlert[]): Promise<Map<string, string>> {
  const subjects = new Map(alerts.map((alert) => [alert.itemId, subjectIdOf(alert)]));
  const stored = await findEvents(trx, [...subjects.values()]);
  const incidents = new Map([...subjects.values()].map((id) => [id, stored.get(id)?.incidentId ?? id]));
  const changed: EventFacts[] = [];
  for (const { item } of await readItems(trx, EVENTS, [...subjects.keys()])) {
    const subjectId = subjects.get(item.id) ?? '';
    const facts = { subjectId, incidentId: incidents.get(subjectId) ?? subjectId, ...factsOf(item) };
    if (!isDeepStrictEqual(facts, { ...stored.get(subjectId) })) changed.push(facts);
  }
  const [first] = changed;
  if (!first) return incidents;
  await trx
    .insertInto('incident_events')
    .values(changed)
    .onConflict(overwrite(['subjectId'], first))
    .execute();

  const quakes = changed
    .flatMap((event) => [event, stored.get(event.subjectId) ?? []].flat())
    .filter(quakeOf);
  for (const [subjectId, incidentId] of await regather(trx, quakes)) incidents.set(subjectId, incidentId);
  return incidents;
}

function factsOf(item: Document): Omit<EventFacts, 'subjectId' | 'incidentId'> {
  const { latitude, longitude, magnitude } = item;
  const category = knownCategory(item.category);
  // Feeds that are not made for earthquakes give the magnitude only in words.
  const measured =
    typeof magnitude === 'number'
      ? magnitude
      : magnitudeIn(`${textAt(item, 'severity')} ${textAt(item, 'title')}`);
  return {
    time: parseDate(textAt(item, 'event_date')) ?? textAt(item, 'arrivedAt'),
    category,
    latitude: typeof latitude === 'number' ? latitude : null,
    longitude: typeof longitude === 'number' ? longitude : null,
    magnitude: category === 'Geological' ? measured : null,
  };
}

function quakeOf({ subjectId: id, time, latitude, longitude, magnitude }: EventFacts): Quake | undefined {
  if (latitude === null || longitude === null || magnitude === null || !Date.parse(time)) return undefined;
  return { id, time: Date.parse(time), latitude, longitude, magnitude };
}

/** Gathers the events around these quakes afresh. Answers those that moved. */
async function regather(trx: Db, quakes: EventFacts[]): Promise<Map<string, string>> {
  const moved = new Map<string, string>();
  for (const [first, last] of periodsOf(quakes.map(({ time }) => Date.parse(time)))) {
    const within = (sequences: number): [string, string] => [
      new Date(first - sequences * LONGEST_SEQUENCE_MS).toISOString(),
      new Date(last + sequences * LONGEST_SEQUENCE_MS).toISOString(),
    ];
    // A change reaches one sequence far. The quakes there may have their main shocks further out.
    const [[readFrom, readTo], [from, to]] = [within(3), within(1)];
    const around = trx
      .selectFrom('incident_events')
      .where('time', '>=', readFrom)
      .where('time', '<=', readTo);
    const events = await around.selectAll().execute();
    const mains = mainShocks(events.flatMap((event) => quakeOf(event) ?? []));
    for (const { subjectId, incidentId: before, time } of events) {
      const incidentId = mains.get(subjectId) ?? subjectId;
      if (incidentId === before || time < from || time > to) continue;
      await trx
        .updateTable('incident_events')
        .set({ incidentId })
        .where('subjectId', '=', subjectId)
        .execute();
      moved.set(subjectId, incidentId);
    }
  }
  return moved;
}

/** So that one old quake among today's does not make us read all that lie between. */
function periodsOf(times: number[]): [number, number][] {
  const periods: [number, number][] = [];
  for (const time of times.sort((one, other) => one - other)) {
    const latest = periods.at(-1);
    if (latest && time - latest[0] <= LONGEST_SEQUENCE_MS) latest[1] = time;
    else periods.push([time, time]);
  }
  return periods;
}

/** For alerts that were deleted: forgets their events unless another alert has them. Answers the events that moved. */
export async function forgetEvents(trx: Db, subjectIds: string[]): Promise<Map<string, string>> {
  const alerted = readableAlerts(trx, THE_PORTAL)
    .select('alerts.subjectId')
    .where('alerts.subjectId', 'in', subjectIds);
  const gone = await trx
    .deleteFrom('incident_events')
    .where('subjectId', 'in', subjectIds)
    .where('subjectId', 'not in', alerted)
    .returningAll()
    .execute();
  return regather(trx, gone.filter(quakeOf));
}
