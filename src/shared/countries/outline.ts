import type { CountryReport } from '../api/countries.ts';
import { distanceKm, type Position } from '../distance.ts';
import type { Country } from './countries.ts';
import outlines from './country-outlines.json' with { type: 'json' };
import { edgesOf, type Outlines, shortWayRound } from './outline-index.ts';

const OUTLINES: Outlines = outlines;
const POINTS_PER_DEGREE = 5;
/** Rounded down, so that a distance in degrees is never too small. */
const KM_PER_DEGREE = 110;
/** Land beyond a wider gap, such as Alaska or the Azores, is left out of a country's first view. */
const GAP_DEGREES = 5;

const pointsByCode = new Map<string, Position[]>();

/** Points some 20 km apart along a country's borders and shores, with longitudes that run on past ±180. */
export function outlineOf(country: Country): Position[] {
  const known = pointsByCode.get(country.code);
  if (known) return known;

  const points = new Map<string, Position>([['middle', country]]);
  for (const edge of edgesOf(OUTLINES[country.code] ?? [])) {
    const steps = Math.max(1, Math.ceil(Math.hypot(edge.east, edge.north) * POINTS_PER_DEGREE));
    for (let step = 0; step <= steps; step++) {
      const latitude = edge.latitude + (edge.north * step) / steps;
      const east = shortWayRound(edge.longitude + (edge.east * step) / steps - country.longitude);
      const cell = [latitude, east].map((degrees) => Math.round(degrees * POINTS_PER_DEGREE)).join();
      points.set(cell, { latitude, longitude: country.longitude + east });
    }
  }
  const outline = [...points.values()];
  pointsByCode.set(country.code, outline);
  return outline;
}

/** How many degrees a distance spans at most, to rule places out cheaply before measuring. */
export function degreesWithin(km: number, latitude: number): { north: number; east: number } {
  const north = km / KM_PER_DEGREE;
  const furthest = Math.min(Math.abs(latitude) + north, 90);
  return { north, east: Math.min(north / Math.cos((furthest * Math.PI) / 180), 180) };
}

/** Accurate to about 20 km. Infinite when the outline is further than `reachKm`. */
export function kmToOutline(outline: Position[], position: Position, reachKm: number): number {
  const reach = degreesWithin(reachKm, position.latitude);
  let least = Number.POSITIVE_INFINITY;
  for (const point of outline) {
    if (Math.abs(point.latitude - position.latitude) > reach.north) continue;
    if (Math.abs(shortWayRound(point.longitude - position.longitude)) > reach.east) continue;
    least = Math.min(least, distanceKm(point, position));
  }
  return least <= reachKm ? least : Number.POSITIVE_INFINITY;
}

/** The box that a map of the country first shows. */
export function mainBounds(country: Country): CountryReport['bounds'] {
  const outline = outlineOf(country);
  const [south, north] = spanAround(outline, country, 'latitude');
  const band = outline.filter(({ latitude }) => latitude >= south && latitude <= north);
  const [west, east] = spanAround(band, country, 'longitude');
  const main = band.filter(({ longitude }) => longitude >= west && longitude <= east);
  const [mainSouth, mainNorth] = spanAround(main, country, 'latitude');
  return { south: mainSouth, west, north: mainNorth, east };
}

/** How far the points reach on each side of the middle before the first wide gap. */
function spanAround(points: Position[], middle: Position, axis: keyof Position): [number, number] {
  const ascending = points.map((point) => point[axis]).sort((one, other) => one - other);
  let [low, high] = [middle[axis], middle[axis]];
  for (const value of ascending) if (value > high && value - high <= GAP_DEGREES) high = value;
  for (const value of ascending.reverse()) if (value < low && low - value <= GAP_DEGREES) low = value;
  return [low, high];
}
