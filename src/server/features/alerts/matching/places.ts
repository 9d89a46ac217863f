import { DAY, HOUR } from '#server/platform/time.ts';
import type { Person } from '#shared/api/incidents.ts';
import type { Leg, Watch } from '#shared/api/watches.ts';
import { DAYS_BEFORE_LEG } from '#shared/watches/kinds.ts';
import { writtenDays } from '#shared/written-dates.ts';
import type { WatchOf } from './rule.ts';

/* What the rules for events and for headlines share: when a trip is concerned, and how reasons name people. */

export type Place = WatchOf<'sites' | 'trips' | 'countries'>;

/** The legs that something which happens at that time concerns. */
export function legsAround({ legs }: Watch<'trips'>, time: number): Leg[] {
  return legs.filter(
    ({ from, to }) => time >= Date.parse(from) - DAYS_BEFORE_LEG * DAY && time < Date.parse(to) + DAY,
  );
}

/** A leg's days are local ones, so the day is taken from the sun there. */
export function presenceOn({ from, to, longitude }: Leg, time: number): Person['presence'] {
  const day = new Date(time + (longitude / 15) * HOUR).toISOString().slice(0, 10);
  if (day < from) return 'coming';
  return day > to ? 'left' : 'there';
}

/** Whether the traveller has yet to reach each of these legs. */
export function isAheadOf(legs: Leg[], time: number): boolean {
  return legs.every((leg) => presenceOn(leg, time) === 'coming');
}

export function whoIsAt({ name, people }: Watch<'sites'>): string {
  return `${name}${people ? `. There: ${people}` : ''}`;
}

export function whoIsOn(trip: Watch<'trips'>, leg: Leg): string {
  return `${stayOn(trip, leg)}${trip.contact ? `. Contact: ${trip.contact}` : ''}`;
}

export function stayOn({ traveller }: Watch<'trips'>, leg: Leg): string {
  return `where ${traveller}${daysOf(leg)}`;
}

/** The legs whose days a reason gives. A leg has no id, and this also reads the alerts of earlier releases. */
export function legsNamedIn(reason: string, legs: Leg[]): Leg[] {
  return legs.filter((leg) => reason.includes(daysOf(leg)));
}

function daysOf(leg: Leg): string {
  return ` is ${writtenDays(leg)}`;
}
