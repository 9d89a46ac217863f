import type { Expression, SqlBool } from 'kysely';
import type { Db } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import { DAY } from '#server/platform/time.ts';
import type { NearbyEvent } from '#shared/api/countries.ts';
import type { Leg } from '#shared/api/watches.ts';
import type { Country } from '#shared/countries/countries.ts';
import { degreesWithin, kmToOutline, outlineOf } from '#shared/countries/outline.ts';
import { distanceKm, type Position } from '#shared/distance.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { feedItems, type ItemRow, type Items, isAbout } from '../../feeds/index.ts';

export const NEAR_KM = 200;
export const RECENT_DAYS = 30;
const COUNTRY_EVENTS = 100;
const CANDIDATES = 10_000;

type Candidate = Omit<NearbyEvent, 'distanceKm'> & { seq: number };

/** The newest events in the country, off its shores or just across its borders. */
export async function eventsAroundCountry(db: Db, reader: Reader, country: Country): Promise<NearbyEvent[]> {
  const outline = outlineOf(country);
  const events = feedItems(db, reader, EVENTS);
  const isInside = isAbout(db, EVENTS, [country.code]);
  const ownSeqs = new Set((await events.where(isInside).select('seq').execute()).map(({ seq }) => seq));
  const candidates = await readNewest(
    events.where((row) => row.or([isInside, inBoxAround(row, outline, NEAR_KM)])),
  );

  const found: NearbyEvent[] = [];
  for await (const { seq, ...event } of inSlices(candidates)) {
    const { latitude, longitude } = event;
    if (ownSeqs.has(seq)) found.push({ ...event, distanceKm: 0 });
    else if (latitude !== null && longitude !== null) {
      const km = kmToOutline(outline, { latitude, longitude }, NEAR_KM);
      if (km <= NEAR_KM) found.push({ ...event, distanceKm: Math.max(10, Math.round(km / 10) * 10) });
    }
    if (found.length === COUNTRY_EVENTS) break;
  }
  return found;
}

/** What happened lately, or is still going on, within the leg's radius. The gravest come first. */
export async function eventsNearLeg(db: Db, reader: Reader, leg: Leg): Promise<NearbyEvent[]> {
  const since = new Date(Math.min(Date.now(), Date.parse(leg.from)) - RECENT_DAYS * DAY).toISOString();
  const candidates = await readNewest(
    feedItems(db, reader, EVENTS)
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

function inBoxAround(where: ItemRow, points: Position[], km: number): Expression<SqlBool> {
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

async function readNewest(events: Items): Promise<Candidate[]> {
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
