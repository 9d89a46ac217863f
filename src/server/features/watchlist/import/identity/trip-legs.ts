import { DAY } from '#server/platform/time.ts';
import type { Leg } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import { extraOf } from '#shared/watches/fields.ts';
import { nameKey } from '../../identity.ts';
import { headingKey } from '../header.ts';
import type { Draft } from '../layouts/layout.ts';
import { TRIP_HEADINGS } from '../layouts/trips.ts';
import { joinedExtra } from '../other-columns.ts';
import type { Table } from '../read-table.ts';
import type { Gathered } from './identity.ts';
import { groupBy, type Stored } from './pairing.ts';

const MAX_LEGS = 100;
const REFERENCE_HEADINGS = new Set(TRIP_HEADINGS.split(',').map(headingKey));

export type DraftLeg = Pick<Leg, 'place' | 'from' | 'to'> & Partial<Leg>;

export function legsOf(trip: Fields): DraftLeg[] {
  return Array.isArray(trip.legs) ? trip.legs : [];
}

/** A place and the day of arrival. */
export function stayOf({ place, from }: DraftLeg): string {
  return `${nameKey(place)} ${from}`;
}

export function wholeLeg(leg: DraftLeg): string {
  return `${stayOf(leg)} ${leg.to}`;
}

/** Keys that only one traveller's trips can share. */
export function byTravellerAnd(
  partsOf: (legs: DraftLeg[], trip: Fields) => string[],
): (trip: Fields) => string[] {
  return (trip) => partsOf(legsOf(trip), trip).map((part) => `${nameKey(trip.traveller)}\n${part}`);
}

export const byItinerary: (trip: Fields) => string[] = byTravellerAnd((legs) => [
  legs.map(wholeLeg).sort().join(),
]);
export const byStay: (trip: Fields) => string[] = byTravellerAnd((legs) => legs.map(stayOf));

/** What the file's Trip column said, which is kept among the other columns. */
export function referenceOf(trip: Fields): string | undefined {
  return Object.entries(extraOf(trip)).find(([heading]) => REFERENCE_HEADINGS.has(headingKey(heading)))?.[1];
}

/**
 * A traveller's legs are one trip when the file says so, or else while each starts by the day after the last.
 * Legs that are stored as one trip stay one, though a mended date has opened a gap between them.
 */
export async function gatherTrips({ drafts, failed }: Table, stored: Stored[]): Promise<Gathered> {
  const dated = drafts
    .flatMap((draft) =>
      legsOf(draft.fields).map((leg) => ({ draft, leg, order: `${leg.from} ${leg.to} ${leg.place}` })),
    )
    .sort((one, other) => Number(one.order > other.order) - Number(one.order < other.order));
  const latest = new Map<string, { rows: Draft[]; end: number }>();
  const runs: Draft[][] = [];
  for (const { draft, leg } of dated) {
    const key = `${nameKey(draft.cells.traveller)}\n${labelOf(draft)}`;
    let open = latest.get(key);
    if (!open || (!labelOf(draft) && Date.parse(leg.from) > open.end + DAY)) {
      open = { rows: [], end: Number.NEGATIVE_INFINITY };
      latest.set(key, open);
      runs.push(open.rows);
    }
    open.rows.push(draft);
    open.end = Math.max(open.end, Date.parse(leg.to));
  }

  const [itineraries, stays] = [await groupBy(stored, byItinerary), await groupBy(stored, byStay)];
  const trips = await groupBy([...runs.entries()], ([index, rows]) => {
    const trip = { ...rows[0]?.fields, legs: legsIn(rows) };
    const isSettled = rows.some(labelOf) || byItinerary(trip).some((key) => itineraries.has(key));
    const owner = isSettled ? undefined : byStay(trip).flatMap((key) => stays.get(key)?.[0] ?? [])[0];
    return [owner ? `stored ${owner.id}` : `run ${index}`];
  });

  const doubtful = new Set(failed.map(({ traveller }) => nameKey(traveller)));
  const gathered = [...trips.values()].flatMap((parts): Draft[] => {
    const rows = parts.flatMap(([, run]) => run);
    const [first] = rows;
    if (!first) return [];
    const all = rows.map(({ fields }) => fields);
    const details = all.reduceRight((later, fields) => Object.assign(later, fields), {});
    const fields = { ...details, legs: legsIn(rows), ...joinedExtra(all) };
    return [{ ...first, fields, isPartial: doubtful.has(nameKey(first.cells.traveller)) }];
  });
  return { drafts: gathered, faults: [] };
}

function labelOf({ cells }: Draft): string | undefined {
  return cells.id ?? cells.trip;
}

/** One more than a trip may have is enough to have it refused. */
function legsIn(rows: Draft[]): DraftLeg[] {
  const legs = new Map(rows.flatMap(({ fields }) => legsOf(fields)).map((leg) => [wholeLeg(leg), leg]));
  return [...legs.values()].slice(0, MAX_LEGS + 1);
}
