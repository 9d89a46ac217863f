import type { Expression, ExpressionBuilder, SelectQueryBuilder, SqlBool } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { DAY } from '#server/platform/time.ts';
import type { NearbyEvent } from '#shared/api/countries.ts';
import type { Leg } from '#shared/api/watches.ts';
import type { Country } from '#shared/countries/countries.ts';
import { degreesWithin, kmToOutline, outlineOf } from '#shared/countries/outline.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import type { Tlp } from '#shared/tlp.ts';
import { itemsMatching, itemsOfCountries, publicUnlessCleared } from '../../feeds/index.ts';

export const NEAR_KM = 200;
export const RECENT_DAYS = 30;
const COUNTRY_EVENTS = 100;
const CANDIDATES = 10_000;

type Candidate = Omit<NearbyEvent, 'distanceKm'> & { seq: number };

/** The newest events in the country, off its shores or just across its borders. */
export async function eventsAroundCountry(db: Db, country: Country, ceiling: Tlp): Promise<NearbyEvent[]> {
  const outline = outlineOf(country);
  const own = itemsOfCountries(db, 'scraped_events', [country.code]);
  const ownSeqs = new Set((await own.execute()).map(({ itemSeq }) => itemSeq));
  const candidates = await readNewest(
    publicUnlessCleared(itemsMatching(db, 'scraped_events', {}), ceiling).where((where) =>
      where('seq', 'in', own).or(inBoxAround(where, outline, NEAR_KM)),
    ),
  );

  const found: NearbyEvent[] = [];
  for await (const batch of inBatches(candidates, 250)) {
    for (const { seq, ...event } of batch) {
      const { latitude, longitude } = event;
      if (ownSeqs.has(seq)) found.push({ ...event, distanceKm: 0 });
      else if (latitude !== null && longitude !== null) {
        const km = kmToOutline(outline, { latitude, longitude }, NEAR_KM);
        if (km <= NEAR_KM) found.push({ ...event, distanceKm: Math.max(10, Math.round(km / 10) * 10) });
      }
    }
    if (found.length >= COUNTRY_EVENTS) break;
  }
  return found.slice(0, COUNTRY_EVENTS);
}

/** What happened lately, or is still going on, within the leg's radius. The gravest come first. */
export async function eventsNearLeg(db: Db, leg: Leg): Promise<NearbyEvent[]> {
  const since = new Date(Math.min(Date.now(), Date.parse(leg.from)) - RECENT_DAYS * DAY).toISOString();
  const candidates = await readNewest(
    itemsMatching(db, 'scraped_events', {})
      .where((where) => inBoxAround(where, [leg], leg.radiusKm))
      .where('day', '<=', leg.to)
      .where((where) =>
        where.or([
          where('date', '>=', since),
          where('endsAt', 'is not', null),
          where('date', '=', '').and('arrivedAt', '>=', since),
        ]),
      ),
  );

  const gravity = ({ level }: NearbyEvent): number => SEVERITY_LEVELS.indexOf(level);
  return candidates
    .flatMap(({ seq: _, ...event }) => {
      const { latitude, longitude } = event;
      if (latitude === null || longitude === null) return [];
      const km = distanceKm(leg, { latitude, longitude });
      return km <= leg.radiusKm ? [{ ...event, distanceKm: Math.round(km) }] : [];
    })
    .sort((one, other) => gravity(other) - gravity(one));
}

function inBoxAround(
  where: ExpressionBuilder<Tables, 'feed_items'>,
  points: Position[],
  km: number,
): Expression<SqlBool> {
  const latitudes = points.map(({ latitude }) => latitude);
  const longitudes = points.map(({ longitude }) => longitude);
  const [south, north] = [Math.min(...latitudes), Math.max(...latitudes)];
  const reach = degreesWithin(km, Math.max(north, -south));
  const [west, east] = [Math.min(...longitudes) - reach.east, Math.max(...longitudes) + reach.east];
  return where.and([
    where.between('latitude', south - reach.north, north + reach.north),
    // The box may reach over the antimeridian.
    where.or([-360, 0, 360].map((turn) => where.between('longitude', west + turn, east + turn))),
  ]);
}

async function readNewest(events: SelectQueryBuilder<Tables, 'feed_items', object>): Promise<Candidate[]> {
  const rows = await events
    .select(['id', 'title', 'category', 'date', 'source', 'level', 'ended', 'unverified'])
    .select(['seq', 'latitude', 'longitude'])
    .orderBy('date', 'desc')
    .orderBy('seq')
    .limit(CANDIDATES)
    .$narrowType<Pick<NearbyEvent, 'category' | 'level'>>()
    .execute();
  return rows.map((row) => ({ ...row, ended: row.ended === 1, unverified: row.unverified === 1 }));
}
