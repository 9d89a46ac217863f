import { DAY, timestamp } from '#server/platform/time.ts';
import type { Leg } from '#shared/api/watches.ts';
import type { Fields } from '#shared/fields.ts';
import { extraOf } from '#shared/watches/fields.ts';
import { WATCH_KINDS } from '#shared/watches/kinds.ts';
import { nameKey } from '../../stored-form.ts';
import { headingKey } from '../header.ts';
import type { Draft } from '../layouts/layout.ts';
import { joinedExtra } from '../other-columns.ts';
import type { Table } from '../read-table.ts';
import type { Gathered } from './identity.ts';
import { groupBy, type Stored } from './pairing.ts';

const MAX_LEGS = 100;
const REFERENCE_HEADINGS = new Set(WATCH_KINDS.trips.columns.trip?.headings.split(',').map(headingKey));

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

/** The first and last day of a leg, or of a whole trip. */
export type Days = Pick<DraftLeg, 'from' | 'to'>;

/**
 * How far a trip may move unasked, by the share of the file's trips that are stored just as they are. A list that is
 * imported again has dropped the old dates on purpose, while a file of new bookings never had them.
 */
export const MOVES: { days: number; shareKnown: number }[] = [
  { days: 7, shareKnown: 0 },
  { days: 31, shareKnown: 1 / 2 },
  { days: Number.POSITIVE_INFINITY, shareKnown: 2 / 3 },
];
/** A visit that is longer ago than this is not worth a question. */
const RECENT_DAYS = 31;

const today = (): string => timestamp().slice(0, 10);
const daysBetween = (one: string, other: string): number =>
  Math.abs(Date.parse(one) - Date.parse(other)) / DAY;

export function daysOf(legs: DraftLeg[]): Days {
  const all = legs.flatMap(({ from, to }) => [from, to]).sort();
  return { from: all[0] ?? '', to: all.at(-1) ?? '' };
}

export function isAsLong(one: Days, other: Days): boolean {
  return daysBetween(one.from, one.to) === daysBetween(other.from, other.to);
}

/** The year was wrong, or the day and the month were swapped. */
function isSlip(day: string, stored: string): boolean {
  const [year, month, date] = stored.split('-');
  return day.endsWith(`-${month}-${date}`) || day === `${year}-${date}-${month}`;
}

/** What has begun can't be postponed, and what is over is no news of a trip to come. */
export function canMove(days: Days, stored: Days): boolean {
  return stored.from > today() && days.to >= today();
}

export function isMoved(days: Days, stored: Days, mostDays: number): boolean {
  const isMended = isSlip(days.from, stored.from) && isSlip(days.to, stored.to);
  return canMove(days, stored) && (isMended || daysBetween(days.from, stored.from) <= mostDays);
}

/** Not sure enough to replace the stored days, but too likely to pass over in silence. */
export function mayBeMoved(days: Days, stored: Days): boolean {
  return (
    stored.to >= today() ||
    isSlip(days.from, stored.from) ||
    daysBetween(days.from, stored.from) <= RECENT_DAYS
  );
}
