import type { Db } from '#server/platform/database/engine.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { TripBrief } from '#shared/api/countries.ts';
import type { Page } from '#shared/api/replies.ts';
import { countryByCodeOrName } from '#shared/countries/countries.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import { DEFAULT_TLP, isWithin } from '#shared/tlp.ts';
import { listAlerts } from '../../alerts/index.ts';
import { adviceFor } from '../../feeds/index.ts';
import { allWatches, findWatch } from '../../watchlist/index.ts';
import { articlesAbout } from './articles.ts';
import { eventsNearLeg, RECENT_DAYS } from './events.ts';

/** Few enough that an ordinary trip fits on two pages. */
const MOST = { eventsPerLeg: 3, alerts: 4, sites: 4, articles: 4 };

export async function prepareTripBrief(db: Db, reader: Reader, id: string): Promise<TripBrief> {
  const trip = await findWatch(db, reader, 'trips', id);
  if (!trip) throw new Refusal('not-found', 'There is no such trip.');
  const visited = [...new Set(trip.legs.flatMap(({ country }) => countryByCodeOrName(country ?? '') ?? []))];

  const legs: TripBrief['legs'] = [];
  for (const leg of trip.legs)
    legs.push({ leg, events: firstOf(await eventsNearLeg(db, reader, leg), MOST.eventsPerLeg) });

  const countries: TripBrief['countries'] = [];
  for (const { code } of visited) countries.push({ code, advice: await adviceFor(db, code) });

  const kmFromTrip = (site: Position): number => Math.min(...trip.legs.map((leg) => distanceKm(leg, site)));
  const sites = (await allWatches(db, reader, 'sites'))
    .filter(({ country }) => visited.some(({ code }) => code === country))
    .sort((one, other) => kmFromTrip(one) - kmFromTrip(other));

  const ofTrip = { watchCollection: ['trips'], watchId: [id], status: ['open'] };
  const alerts = (filters: Filters, limit: number): Promise<Page<Alert>> =>
    listAlerts(db, reader, { filters: { ...ofTrip, ...filters }, limit, offset: 0 });
  const articles = await articlesAbout(db, { ...reader, publishedOnly: true }, visited, MOST.articles);
  return {
    trip,
    tlp: articles.reduce((highest, { tlp }) => (isWithin(tlp, highest) ? highest : tlp), DEFAULT_TLP),
    preparedAt: timestamp(),
    recentDays: RECENT_DAYS,
    legs,
    countries,
    alerts: await alerts({ quiet: ['false'] }, MOST.alerts),
    quietAlerts: (await alerts({ quiet: ['true'], withdrawn: ['false'] }, 0)).total,
    sites: firstOf(sites, MOST.sites),
    articles,
  };
}

function firstOf<Item>(items: Item[], count: number): Page<Item> {
  return { items: items.slice(0, count), total: items.length };
}
