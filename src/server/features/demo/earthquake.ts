import type { Portal } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { RollCallState } from '#shared/api/incidents.ts';
import type { SeverityLevel } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { listUsers } from '../accounts/index.ts';
import { answerRollCall, changeIncidents, listAlerts } from '../alerts/index.ts';
import { pushItems } from '../feeds/index.ts';
import { changeWatchlist, checkWatch, storeWatches } from '../watchlist/index.ts';
import { type Example, exampleIdentity, exampleLink, hoursBefore } from './examples/example.ts';

/* An invented earthquake beside a plant, with its roll call under way. The numbers are those reserved for fiction. */

const PLANT = exampleIdentity('earthquake-watch', 0);
const DEPOT = exampleIdentity('earthquake-watch', 1);
const ENGINEER = exampleIdentity('earthquake-watch', 2);
const AUDITOR = exampleIdentity('earthquake-watch', 3);

async function addWatches({ db, onWatchesSaved }: Portal, now: Date): Promise<void> {
  const day = (ahead: number): string => hoursBefore(now, -24 * ahead).slice(0, 10);
  const watches = [
    checkWatch('sites', {
      ...{ ...PLANT, name: 'Manisa plant', latitude: 38.62, longitude: 27.37 },
      people: '380 people. Duty manager: +44 7700 900141',
    }),
    checkWatch('sites', {
      ...{ ...DEPOT, name: 'Aliağa depot', latitude: 38.8, longitude: 26.97 },
      extra: { Headcount: '24', 'Gatehouse phone': '+44 7700 900162' },
    }),
    checkWatch('trips', {
      ...{ ...ENGINEER, traveller: 'Commissioning engineer', contact: '+44 7700 900118' },
      legs: [{ place: 'İzmir', latitude: 38.42, longitude: 27.14, from: day(-3), to: day(3) }],
    }),
    checkWatch('trips', {
      ...{ ...AUDITOR, traveller: 'Quality auditor', contact: '+44 7700 900175' },
      legs: [{ place: 'Manisa', latitude: 38.61, longitude: 27.43, from: day(5), to: day(8) }],
    }),
  ];
  await changeWatchlist(db, (trx) => storeWatches(trx, watches));
  await onWatchesSaved();
}

type Row = [magnitude: number, level: SeverityLevel, minutesAgo: number, latitude: number, longitude: number];

const SHOCKS: Row[] = [
  [6.7, 'extreme', 48, 38.7, 27.46],
  [4.4, 'minor', 39, 38.74, 27.52],
  [5.3, 'moderate', 6, 38.67, 27.39],
];

function shocks(now: Date): Example<'scraped_events'>[] {
  return SHOCKS.map(([magnitude, level, minutesAgo, latitude, longitude], index) => ({
    ...exampleIdentity('earthquake', index),
    title: `M ${magnitude} earthquake near Manisa`,
    ...{ category: 'Geological', severity: `M ${magnitude}`, level, magnitude, latitude, longitude },
    event_date: hoursBefore(now, minutesAgo / 60),
    location: 'Manisa, Turkey',
    description: 'Felt across the region. (Invented example.)',
    source: 'Example Hazard Watch',
    link: exampleLink('earthquakes', index),
  }));
}

/** The last aftershock comes after the calls, so that the incident waits to be acknowledged again. */
export async function addExampleEarthquake(portal: Portal, now: Date): Promise<void> {
  const { db } = portal;
  await addWatches(portal, now);
  const events = shocks(now);
  await pushItems(portal, EVENTS, events.slice(0, -1));

  const [user] = await listUsers(db);
  const query = { filters: { q: ['M 6.7 Manisa'] }, limit: 1, offset: 0 };
  const [alert] = (await listAlerts(db, THE_PORTAL, query)).items;
  if (user && alert) {
    const request = { caller: { ...THE_PORTAL, ...user } };
    const answer = (
      watchCollection: 'sites' | 'trips',
      watchId: string,
      state: RollCallState,
    ): Promise<unknown> => answerRollCall(db, alert.id, { watchCollection, watchId, state }, request);
    await answer('trips', ENGINEER.id, 'not reached');
    await answer('sites', DEPOT.id, 'safe');
    const note = 'The plant is being evacuated. Its duty manager will call back after the count. (example)';
    await changeIncidents(db, { incidents: [{ id: alert.id }], changes: { note } }, request);
  }
  await pushItems(portal, EVENTS, events.slice(-1));
}
