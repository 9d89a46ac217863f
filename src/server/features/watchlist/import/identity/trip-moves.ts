import { DAY, timestamp } from '#server/platform/time.ts';
import type { DraftLeg } from './trip-legs.ts';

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
