import { COUNTRIES } from '../../src/shared/countries/countries.ts';
import outlines from '../../src/shared/countries/country-outlines.json' with { type: 'json' };
import { shortWayRound, UNITS_PER_DEGREE } from '../../src/shared/countries/outline-index.ts';

type Point = [x: number, y: number];

const WIDTH = 4000;
/** Cuts the world at the Bering Strait, so that Russia and Fiji stay whole. */
const CENTRAL_MERIDIAN = 11;
const SHORTEST_STEP = 4;
/** A country that is narrower than this gets a dot, to be seen and clicked. */
const SMALLEST_SHAPE = 14;

/** Kavrayskiy's seventh projection, in whole units east and south of the map's centre. */
function project(east: number, latitude: number): Point {
  const scale = WIDTH / 360 / Math.sqrt(1 / 3);
  const x = east * Math.sqrt(1 / 3 - (latitude / 180) ** 2);
  return [Math.round(x * scale), Math.round((-latitude * scale * 2) / 3)];
}

function pointsOf(ring: string): Point[] {
  const steps = ring.split(',').map((units) => Number(units) / UNITS_PER_DEGREE);
  const corners: Point[] = [];
  for (let at = 0; at < steps.length; at += 2) {
    const [longitude, latitude] = corners.at(-1) ?? [-CENTRAL_MERIDIAN, 0];
    corners.push([longitude + steps[at], latitude + steps[at + 1]]);
  }
  const middle = corners.reduce((sum, [east]) => sum + east, 0) / corners.length;
  return corners.map(([east, latitude]) => project(east - middle + shortWayRound(middle), latitude));
}

function pathOf([first, ...rest]: Point[]): string {
  const steps: Point[] = [];
  let last = first;
  for (const point of rest) {
    const step: Point = [point[0] - last[0], point[1] - last[1]];
    if (Math.hypot(...step) < SHORTEST_STEP) continue;
    steps.push(step);
    last = point;
  }
  return steps.length < 3 ? '' : `M${first.join(' ')}l${steps.flat().join(' ')}z`;
}

function breadth(points: Point[]): number {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return Math.hypot(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys));
}

/** Each country but Antarctica as an SVG path, from the outlines that give events their country. */
export function shapes(): { code: string; path: string; dot?: Point }[] {
  const ringsByCode: Record<string, string[]> = outlines;
  return COUNTRIES.filter(({ code }) => code !== 'AQ').map(({ code, latitude, longitude }) => {
    const rings = (ringsByCode[code] ?? []).map(pointsOf);
    const isTiny = rings.every((ring) => breadth(ring) < SMALLEST_SHAPE);
    const dot = project(shortWayRound(longitude - CENTRAL_MERIDIAN), latitude);
    return { code, path: rings.map(pathOf).join(''), ...(isTiny && { dot }) };
  });
}
