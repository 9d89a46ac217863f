import type { Position } from '../distance.ts';

/** By country code, its rings: 'longitude,latitude,...' in hundredths of a degree, each pair a step from the last. */
export type Outlines = Record<string, string[]>;
export const UNITS_PER_DEGREE = 100;

const SHORE_KM = 22;
const KM_PER_DEGREE = 111.2;
const STRIPS_PER_DEGREE = 4;
const STRIPS = 360 * STRIPS_PER_DEGREE;

/** A piece of outline, from its western end. `east` is never negative, and may reach past the antimeridian. */
interface Edge extends Position {
  east: number;
  north: number;
}

/**
 * For each strip from pole to pole, the edges that touch it, country by country. An edge is five numbers: its
 * country's place in `codes`, then x, y, east and north in units. As objects they would take ten megabytes.
 */
export interface OutlineIndex {
  codes: string[];
  strips: Int32Array[];
}
const EDGE_SIZE = 5;

export function indexOutlines(outlines: Outlines): OutlineIndex {
  const strips = Array.from({ length: STRIPS }, (): number[] => []);
  for (const [country, rings] of Object.values(outlines).entries()) {
    for (const ring of rings) {
      const numbers: number[] = JSON.parse(`[${ring}]`);
      let [x = 0, y = 0] = numbers;
      for (let at = 2; at < numbers.length; at += 2) {
        const dx = numbers[at] ?? 0;
        const dy = numbers[at + 1] ?? 0;
        const west = Math.min(x, x + dx);
        const longitude = west / UNITS_PER_DEGREE;
        for (const strip of stripsBetween(strips, longitude, longitude + Math.abs(dx) / UNITS_PER_DEGREE))
          strip.push(country, west, dx < 0 ? y + dy : y, Math.abs(dx), dx < 0 ? -dy : dy);
        x += dx;
        y += dy;
      }
    }
  }
  return { codes: Object.keys(outlines), strips: strips.map((strip) => new Int32Array(strip)) };
}

function edgeAt(strip: Int32Array, at: number): Edge {
  return {
    longitude: (strip[at + 1] ?? 0) / UNITS_PER_DEGREE,
    latitude: (strip[at + 2] ?? 0) / UNITS_PER_DEGREE,
    east: (strip[at + 3] ?? 0) / UNITS_PER_DEGREE,
    north: (strip[at + 4] ?? 0) / UNITS_PER_DEGREE,
  };
}

/** Each edge of one country once. */
export function edgesOf(rings: string[]): Edge[] {
  const edges = new Map<string, Edge>();
  for (const strip of indexOutlines({ rings }).strips) {
    for (let at = 0; at < strip.length; at += EDGE_SIZE)
      edges.set(strip.subarray(at, at + EDGE_SIZE).join(), edgeAt(strip, at));
  }
  return [...edges.values()];
}

export function countryIn(index: OutlineIndex, position: Position): string | null {
  return countryAround(index, position) ?? nearestOutline(index, position, SHORE_KM);
}

function stripsBetween<Strip>(strips: Strip[], west: number, east: number): Strip[] {
  const between: Strip[] = [];
  for (let at = Math.floor(west * STRIPS_PER_DEGREE); at <= east * STRIPS_PER_DEGREE; at++) {
    const strip = strips.at(at % STRIPS);
    if (strip) between.push(strip);
  }
  return between;
}

/** The same angle, between -180 and 180. */
export function shortWayRound(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** A point is in a country if a line from it to the North Pole crosses the country's outline an odd number of times. */
export function countryAround(index: OutlineIndex, { latitude, longitude }: Position): string | null {
  // Shifted by half a unit, so that the line never passes through a corner.
  const meridian = (Math.floor(longitude * UNITS_PER_DEGREE) + 0.5) / UNITS_PER_DEGREE;
  const [strip = new Int32Array()] = stripsBetween(index.strips, meridian, meridian);
  let inside: string | null = null;
  for (let at = 0; at < strip.length; at += EDGE_SIZE) {
    const code = index.codes[strip[at] ?? 0] ?? '';
    if (inside !== null && code !== inside) break;
    const edge = edgeAt(strip, at);
    const along = shortWayRound(meridian - edge.longitude) / edge.east;
    const crosses = along > 0 && along < 1 && edge.latitude + along * edge.north > latitude;
    if (crosses) inside = inside === null ? code : null;
  }
  return inside;
}

/** Of the countries that are wanted, the nearest within the distance. */
export function nearestOutline(
  index: OutlineIndex,
  { latitude, longitude }: Position,
  withinKm: number,
  isWanted: (code: string) => boolean = () => true,
): string | null {
  const narrowing = Math.max(Math.cos((latitude * Math.PI) / 180), 0.01);
  let least = withinKm / KM_PER_DEGREE;
  let nearest: string | null = null;
  for (const strip of stripsBetween(
    index.strips,
    longitude - least / narrowing,
    longitude + least / narrowing,
  )) {
    for (let at = 0; at < strip.length; at += EDGE_SIZE) {
      const code = index.codes[strip[at] ?? 0] ?? '';
      const edge = edgeAt(strip, at);
      const y = latitude - edge.latitude;
      if (Math.abs(y) > least + Math.abs(edge.north) || !isWanted(code)) continue;
      const x = shortWayRound(longitude - edge.longitude) * narrowing;
      const distance = distanceToSegment(x, y, edge.east * narrowing, edge.north);
      if (distance < least) [least, nearest] = [distance, code];
    }
  }
  return nearest;
}

/** On a plane, from (x, y) to the segment between the origin and (endX, endY). */
function distanceToSegment(x: number, y: number, endX: number, endY: number): number {
  const along = (x * endX + y * endY) / (endX ** 2 + endY ** 2 || 1);
  const within = Math.min(Math.max(along, 0), 1);
  return Math.hypot(x - within * endX, y - within * endY);
}
