import { type Db, engineOf, exclusively, fromJson, pluck } from '#server/platform/db.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import type { Advice } from '#shared/api/advice.ts';
import type { Leg, Watch } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import { isAtLeast, type SeverityLevel } from '#shared/feeds/events.ts';
import { ADVICE } from '#shared/feeds/kinds.ts';
import { addTo } from '#shared/lists.ts';
import { watchName } from '#shared/watches/fields.ts';
import { adviceAgainstTravel } from '../feeds/index.ts';
import { allWatches, readableWatches, WATCHLIST_LOCK } from '../watchlist/index.ts';
import { type Finding, findingOf, type TrackedAlert } from './follow.ts';
import { readItems } from './items.ts';
import { severityOf } from './matching/advice.ts';
import { presenceOn, stayOn } from './matching/places.ts';
import { readableAlerts } from './readable.ts';
import { alertIdOf, type Matches, reconcile } from './reconcile.ts';
import { trackedOf } from './store.ts';

/*
 * A trip to a country at level 3 or 4 has one alert for that country. The advice may be years old, so unlike every other
 * match with history, it notifies. It is about the levels as they stand, and so has no item in the feed.
 */

const ITEM_PREFIX = 'advice-level:';
const TRIPS_AT_ONCE = 200;

/** Whether an alert's `itemId` stands for a country's level. */
export function isAdviceLevel(itemId: string): boolean {
  return itemId.startsWith(ITEM_PREFIX);
}

/** For advice that has just been read. Trips may have been entered before any was collected, and levels also fall. */
export async function alertOnTripsTo(db: Db, countries: string[]): Promise<void> {
  const warned = await adviceAgainstTravel(db);
  const standing = readableAlerts(db, THE_PORTAL)
    .where('collection', '=', ADVICE)
    .where('itemId', 'in', ['', ...countries.map((country) => ITEM_PREFIX + country)])
    .where('withdrawn', '=', 0);
  const alerted = new Set(await pluck(standing.select('itemId').distinct()));
  const concerned = countries.filter((country) => warned.has(country) || alerted.has(ITEM_PREFIX + country));
  if (concerned.length === 0) return;

  const trips = (await allWatches(db, THE_PORTAL, 'trips')).filter(({ legs }) =>
    legs.some((leg) => concerned.includes(leg.country ?? '') && isAhead(leg)),
  );
  await alertOnTrips(
    db,
    trips.map(({ id }) => id),
  );
}

/** A warning about a visit that is over would otherwise stay in the inbox, above those who are travelling now. */
export async function endFinishedVisits(db: Db): Promise<void> {
  const ofTrips = readableAlerts(db, THE_PORTAL)
    .where('collection', '=', ADVICE)
    .where('itemId', 'like', `${ITEM_PREFIX}%`)
    .where('quiet', '=', 0);
  await alertOnTrips(db, await pluck(ofTrips.select('watchId').distinct()));
}

/** Makes the trips' alerts agree with their legs and the advice, as both are stored now. */
export async function alertOnTrips(db: Db, ids: string[]): Promise<void> {
  for await (const batch of inBatches(ids, TRIPS_AT_ONCE)) {
    await exclusively(db, ADVICE, async (trx) => {
      await engineOf(trx).lock(trx, WATCHLIST_LOCK);
      await reconcile(trx, await matchesOf(trx, batch));
    });
  }
}

async function matchesOf(trx: Db, ids: string[]): Promise<Matches> {
  const trips = readableWatches(trx, THE_PORTAL).where('collection', '=', 'trips').where('id', 'in', ids);
  const ofTrips = readableAlerts(trx, THE_PORTAL).where('watchSeq', 'in', trips.select('seq'));
  const alerts = (await ofTrips.where('withdrawn', '=', 0).select('data').execute())
    .map(trackedOf)
    .filter(({ collection }) => collection === ADVICE);
  const standing = new Map(alerts.filter(({ itemId }) => isAdviceLevel(itemId)).map((one) => [one.id, one]));
  const told = await changesTold(trx, alerts);
  const warned = await adviceAgainstTravel(trx);

  // What is still here at the end is for a country that the trip no longer visits.
  const matches: Matches = new Map([...standing.keys()].map((id) => [id, 'watch changed']));
  for await (const { seq, data } of inSlices(await trips.select(['seq', 'data']).execute())) {
    const trip = fromJson<Watch<'trips'>>(data);
    for (const country of new Set(trip.legs.flatMap((leg) => leg.country ?? []))) {
      const itemId = ITEM_PREFIX + country;
      const pair = { watchId: trip.id, watchCollection: 'trips', collection: ADVICE, itemId } as const;
      const id = alertIdOf(pair);
      matches.delete(id);
      const before = standing.get(id);
      const legs = trip.legs.filter((leg) => leg.country === country && isAhead(leg));
      if (legs.length === 0) {
        if (before) matches.set(id, { ...findingOf(before), condition: 'ended' });
        continue;
      }

      const facts = factsOf(trip, legs, warned.get(country) ?? []);
      if (!facts) {
        if (before) matches.set(id, 'item changed');
        continue;
      }
      const isNews = !before || !isAtLeast(before.level, facts.level);
      const wasTold = told.get(`${trip.id} ${country}`)?.some((level) => isAtLeast(level, facts.level));
      if (!(isNews && wasTold)) matches.set(id, { id, ...pair, watchSeq: seq, ...facts });
    }
  }
  return matches;
}

/** West of Greenwich, the last day of a leg outlasts the UTC one. */
function isAhead(leg: Leg): boolean {
  return leg.to >= timestamp().slice(0, 10) || presenceOn(leg, Date.now()) !== 'left';
}

/** By trip and country, the levels at which a change of advice has raised an alert. That one is warning enough. */
async function changesTold(trx: Db, alerts: TrackedAlert[]): Promise<Map<string, SeverityLevel[]>> {
  const raised = alerts.filter(({ itemId, memory }) => !isAdviceLevel(itemId) && memory.raisedLevel);
  const told = new Map<string, SeverityLevel[]>();
  if (raised.length === 0) return told;
  const items = await readItems(trx, ADVICE, [...new Set(raised.map(({ itemId }) => itemId))]);
  const changes = new Map(
    items.map(({ item }) => [item.id, item.adviceChange && !item.area && item.country]),
  );
  for (const { watchId, itemId, level } of raised) {
    const key = `${watchId} ${changes.get(itemId)}`;
    if (changes.get(itemId)) addTo(told, key, level);
  }
  return told;
}

type Facts = Omit<Finding, 'id' | 'watchId' | 'watchCollection' | 'collection' | 'itemId' | 'watchSeq'>;

/** The strictest advice comes first. */
function factsOf(trip: Watch<'trips'>, legs: Leg[], advice: Advice[]): Facts | undefined {
  const [strictest] = advice;
  if (!strictest) return undefined;
  const { country, level, link } = strictest;
  const stays = legs.map((leg) => `${leg.place}, ${stayOn(trip, leg)}`).join('; ');
  const stated = advice.map(({ government, wording }) => `${ADVICE_NAMES[government]}: ${wording}`);
  return {
    watchName: watchName({ collection: 'trips', watch: trip }),
    title: `${countryName(country)}: a trip to a country at level ${level} (${level === 4 ? 'do not travel' : 'essential travel only'})`,
    source: "Governments' travel advice",
    link,
    // The advice's own date would make today's news look old.
    date: null,
    reason: `${stays}. ${stated.join('. ')}`,
    confidence: 'strong',
    level: severityOf(level),
    condition: null,
    isHistory: false,
  };
}
