import { DAY, SECOND } from '#server/platform/time.ts';
import type { Shock } from '#shared/api/incidents.ts';
import { distanceKm, type Position } from '#shared/distance.ts';

/* Which earthquakes belong to one main shock. */

export interface Quake extends Position {
  id: string;
  time: number;
  magnitude: number;
}

/** The longest that a quake is gathered before or after its main shock. */
export const LONGEST_SEQUENCE_MS = 14 * DAY;
const SHORT_SEQUENCE_MS = 3 * DAY;
/** Two agencies' times for one quake differ by seconds. */
const SAME_QUAKE_MS = 60 * SECOND;

/**
 * Gardner and Knopoff's window, or for a great quake the length of its rupture after Wells and Coppersmith.
 * The margin is for first reports, whose positions are often that far out.
 */
function reachKm(magnitude: number): number {
  const margin = 25;
  const capped = Math.min(magnitude, 9.5);
  return Math.max(10 ** (0.1238 * capped + 0.983), 10 ** (0.59 * capped - 2.44)) + margin;
}

/** Aftershocks go on for months, but by then a new one is a new matter for whoever is on duty. */
function follows(quake: Quake, main: Quake): boolean {
  const after = quake.time - main.time;
  const longest = main.magnitude >= 6 ? LONGEST_SEQUENCE_MS : SHORT_SEQUENCE_MS;
  return (
    after >= -SHORT_SEQUENCE_MS && after <= longest && distanceKm(quake, main) <= reachKm(main.magnitude)
  );
}

/** By id, the id of each quake's main shock, which may be itself. The order of arrival makes no difference. */
export function mainShocks(quakes: Quake[]): Map<string, string> {
  const strongestFirst = quakes.toSorted(
    (one, other) =>
      other.magnitude - one.magnitude || one.time - other.time || one.id.localeCompare(other.id),
  );
  const mains: Quake[] = [];
  const found = new Map<string, string>();
  for (const quake of strongestFirst) {
    const main = mains.find((each) => follows(quake, each));
    if (!main) mains.push(quake);
    found.set(quake.id, (main ?? quake).id);
  }
  return found;
}

type Reported = { time: number; source: string };

export function roleBeside(main: Reported, other: Reported): Shock['role'] {
  const after = other.time - main.time;
  if (other.source !== main.source && Math.abs(after) <= SAME_QUAKE_MS) return 'same';
  return after < 0 ? 'foreshock' : 'aftershock';
}
