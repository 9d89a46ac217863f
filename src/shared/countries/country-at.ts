import type { Position } from '../distance.ts';
import outlines from './country-outlines.json' with { type: 'json' };
import { countryIn, indexOutlines, type OutlineIndex } from './outline-index.ts';

let index: OutlineIndex | undefined;

/**
 * The ISO 3166-1 alpha-2 code of the country at a position or within 22 km of it, and null on the open sea.
 * Borders are true to a few kilometres. For the server only: the outlines are too large for a page.
 */
export function countryAt(position: Position): string | null {
  index ??= indexOutlines(outlines);
  return countryIn(index, position);
}
