import { z } from 'zod';
import type { Db } from '#server/platform/db.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { SECOND } from '#server/platform/time.ts';
import type { ParsedItem } from '#server/sources/source-kind.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { distanceKm } from '#shared/distance.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { type Fields, textAt } from '#shared/fields.ts';
import { documentsOf, feedItems, type ItemWriter } from '../feeds/index.ts';

/** How far two services' solutions for one quake may differ. Aftershocks come later, or are weaker. */
const TOLERANCE = { ms: 60 * SECOND, km: 100, magnitude: 0.55 };

const earthquake = z.object({
  magnitude: z.number(),
  latitude: z.number(),
  longitude: z.number(),
  event_date: z.string().transform(Date.parse),
  credits: z.array(z.object({ source: z.string() })).default([]),
});
type Earthquake = z.infer<typeof earthquake>;

/** The id of the stored quake that another service reported, if `item` is this reply's best match for it. */
export async function findSameEarthquake(
  trx: Db,
  events: ItemWriter,
  item: ParsedItem,
  report: Fields,
  wholeReply: ParsedItem[],
): Promise<string | undefined> {
  const quake = report.magnitude === undefined ? undefined : asEarthquake(report);
  if (!quake) return undefined;

  await events.flush();
  const around = (offsetMs: number): string => new Date(quake.event_date + offsetMs).toISOString();
  const simultaneous = await documentsOf(
    feedItems(trx, THE_PORTAL, EVENTS)
      .where('date', '>=', around(-TOLERANCE.ms))
      .where('date', '<=', around(TOLERANCE.ms)),
  );
  // Two reports by one service are two quakes, however alike.
  const ofOthers = simultaneous.filter((event) =>
    asEarthquake(event)?.credits.every(({ source }) => source !== report.source),
  );

  const stored = closestTo(report, ofOthers, (event) => event);
  return stored && closestTo(stored, wholeReply, ({ fields }) => fields) === item ? stored.id : undefined;
}

function asEarthquake(fields: Fields): Earthquake | undefined {
  const { data } = earthquake.safeParse(fields);
  return data && Number.isFinite(data.event_date) ? data : undefined;
}

function closestTo<Candidate>(
  fields: Fields,
  candidates: Candidate[],
  fieldsOf: (candidate: Candidate) => Fields,
): Candidate | undefined {
  const quake = asEarthquake(fields);
  const matches = candidates.flatMap((candidate) => {
    const other = asEarthquake(fieldsOf(candidate));
    if (!quake || !other) return [];
    const apartMs = Math.abs(quake.event_date - other.event_date);
    const isAlike =
      apartMs <= TOLERANCE.ms &&
      Math.abs(quake.magnitude - other.magnitude) <= TOLERANCE.magnitude &&
      distanceKm(quake, other) <= TOLERANCE.km;
    return isAlike ? [{ candidate, apartMs }] : [];
  });
  return matches.sort((one, other) => one.apartMs - other.apartMs)[0]?.candidate;
}

/** Its values win, because it measures the quakes that others only pass on, and names the nearest town. */
const LEADING_SERVICE = 'USGS';

/** One event from what each service last said of it. The result doesn't depend on which reported first. */
export function combineReports(reports: Fields[]): Fields {
  const latest = new Map(reports.map((report) => [textAt(report, 'source'), report]));
  const rank = (source: string): string => (source === LEADING_SERVICE ? '' : source);
  const services = [...latest].sort(([one], [other]) => rank(one).localeCompare(rank(other)));
  const credits = services.map(([source, { link = null }]) => ({ source, link }));

  const all = services.map(([, report]) => report);
  if (all.length === 1) return { ...all[0], ...(all[0]?.link !== undefined && { credits }) };

  const distinct = (field: string): string[] =>
    [...new Set(all.map((report) => textAt(report, field)))].filter(Boolean);
  const countries = [...new Set(all.flatMap(countriesOfEvent))];
  return {
    ...Object.assign({}, ...all.toReversed()),
    credits,
    severity: distinct('severity').join(', ') || null,
    description: distinct('description').join('\n') || null,
    country: countries[0] ?? null,
    countries,
    level: SEVERITY_LEVELS.findLast((level) => distinct('level').includes(level)) ?? null,
    ended: all.some((report) => report.ended === true),
  };
}
