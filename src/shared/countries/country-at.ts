import type { Position } from '../distance.ts';
import outlines from './country-outlines.json' with { type: 'json' };
import {
  countryAround,
  countryIn,
  indexOutlines,
  nearestOutline,
  type OutlineIndex,
} from './outline-index.ts';

/** The outlines are accurate to a few kilometres, and a border town's factory may stand across the border. */
const BORDER_KM = 25;
/** A country's rigs and wind farms stand up to 200 nautical miles out. */
const OFFSHORE_KM = 400;

let index: OutlineIndex | undefined;

/**
 * The ISO 3166-1 alpha-2 code of the country at a position or within 22 km of it, and null on the open sea.
 * Borders are accurate to a few kilometres. For the server only: the outlines are too large to send to a browser.
 */
export function countryAt(position: Position): string | null {
  index ??= indexOutlines(outlines);
  return countryIn(index, position);
}

/** Whether a position is in, near or off the coast of a country that `isMeant` accepts. Null if it is none of those. */
export function standingOf(
  position: Position,
  isMeant: (code: string) => boolean,
): 'inside' | 'near' | 'offshore' | null {
  index ??= indexOutlines(outlines);
  const land = countryAround(index, position);
  if (land && isMeant(land)) return 'inside';
  if (nearestOutline(index, position, BORDER_KM, isMeant)) return 'near';
  return !land && nearestOutline(index, position, OFFSHORE_KM, isMeant) ? 'offshore' : null;
}
