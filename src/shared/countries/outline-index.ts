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
  code: string;
  east: number;
  north: number;
}

/** The edges that touch each strip from pole to pole. A country's edges are next to each other. */
export type OutlineIndex = Edge[][];

export function indexOutlines(outlines: Outlines): OutlineIndex {
  const index: OutlineIndex = Array.from({ length: STRIPS }, () => []);
  for (const [code, rings] of Object.entries(outlines)) {
    for (const edge of rings.flatMap((ring) => edgesOf(code, ring))) {
      for (const strip of stripsBetween(index, edge.longitude, edge.longitude + edge.east)) strip.push(edge);
    }
  }
  return index;
}

export function countryIn(index: OutlineIndex, position: Position): string | null {
  return countryAround(index, position) ?? nearestOutline(index, position, SHORE_KM);
}

function edgesOf(code: string, ring: string): Edge[] {
  let [x = 0, y = 0, ...steps] = ring.split(',').map(Number);
  const edges: Edge[] = [];
  for (let at = 0; at < steps.length; at += 2) {
    const [dx = 0, dy = 0] = steps.slice(at, at + 2);
    const isWestward = dx < 0;
    edges.push({
      code,
      longitude: (isWestward ? x + dx : x) / UNITS_PER_DEGREE,
      latitude: (isWestward ? y + dy : y) / UNITS_PER_DEGREE,
      east: Math.abs(dx) / UNITS_PER_DEGREE,
      north: (isWestward ? -dy : dy) / UNITS_PER_DEGREE,
    });
    x += dx;
    y += dy;
  }
  return edges;
}

function stripsBetween(index: OutlineIndex, west: number, east: number): Edge[][] {
  const strips: Edge[][] = [];
  for (let at = Math.floor(west * STRIPS_PER_DEGREE); at <= east * STRIPS_PER_DEGREE; at++) {
    strips.push(index.at(at % STRIPS) ?? []);
  }
  return strips;
}

/** The same angle, between -180 and 180. */
export function shortWayRound(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** A line to the North Pole, which is at sea, crosses the outline of the country around it an odd number of times. */
export function countryAround(index: OutlineIndex, { latitude, longitude }: Position): string | null {
  // Moved off the grid that the corners are on, so that the line never passes through one.
  const meridian = (Math.floor(longitude * UNITS_PER_DEGREE) + 0.5) / UNITS_PER_DEGREE;
  let inside: string | null = null;
  for (const edge of stripsBetween(index, meridian, meridian)[0] ?? []) {
    if (inside !== null && edge.code !== inside) break;
    const along = shortWayRound(meridian - edge.longitude) / edge.east;
    const crosses = along > 0 && along < 1 && edge.latitude + along * edge.north > latitude;
    if (crosses) inside = inside === null ? edge.code : null;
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
  for (const strip of stripsBetween(index, longitude - least / narrowing, longitude + least / narrowing)) {
    for (const edge of strip) {
      const y = latitude - edge.latitude;
      if (Math.abs(y) > least + Math.abs(edge.north) || !isWanted(edge.code)) continue;
      const x = shortWayRound(longitude - edge.longitude) * narrowing;
      const distance = distanceToSegment(x, y, edge.east * narrowing, edge.north);
      if (distance < least) [least, nearest] = [distance, edge.code];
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
