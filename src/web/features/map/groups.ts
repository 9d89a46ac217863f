import { addTo } from '#shared/lists.ts';
import type { Spot } from '#web/ui/map/map-view.ts';

/** In pixels: enough that two groups' markers seldom touch. */
const GROUP_RADIUS = 48;
/** The world's width at zoom 0, and the latitude at which Web Mercator makes it square. */
const WORLD_PIXELS = 256;
const TOP_LATITUDE = 85.0511;

export interface Group<Member> extends Spot {
  members: Member[];
}

/** A group as it is being built. `x` and `y` are its first member's pixels at zoom 0. */
interface Gathering<Member> {
  x: number;
  y: number;
  members: Member[];
}

// Leaflet's projection gives the same pixels at zoom 0, but makes three objects for each.
function xOf({ longitude }: Spot): number {
  return (longitude / 360 + 0.5) * WORLD_PIXELS;
}

function yOf({ latitude }: Spot): number {
  const sine = Math.sin((Math.max(-TOP_LATITUDE, Math.min(TOP_LATITUDE, latitude)) * Math.PI) / 180);
  return (0.5 - Math.atanh(sine) / (2 * Math.PI)) * WORLD_PIXELS;
}

function centred<Member extends Spot>(members: Member[]): Group<Member> {
  let latitude = 0;
  let longitude = 0;
  for (const member of members) {
    latitude += member.latitude;
    longitude += member.longitude;
  }
  return { latitude: latitude / members.length, longitude: longitude / members.length, members };
}

/**
 * Each spot joins the first group that began within reach of it, or else begins one. That takes one pass,
 * and gives the members at once, where a clustering library builds search trees first.
 */
export function groupNearby<Member extends Spot>(spots: Member[], zoom: number): Group<Member>[] {
  const reach = GROUP_RADIUS / 2 ** zoom;
  const columns = Math.ceil(WORLD_PIXELS / reach) + 2;
  const gatherings: Gathering<Member>[] = [];
  // Each group is listed in the nine grid cells around it, so a spot has to check only its own cell.
  const reaching = new Map<number, Gathering<Member>[]>();

  for (const spot of spots) {
    const x = xOf(spot);
    const y = yOf(spot);
    const cell = Math.floor(y / reach) * columns + Math.floor(x / reach);
    const near = reaching.get(cell)?.find((other) => (other.x - x) ** 2 + (other.y - y) ** 2 <= reach ** 2);
    if (near) {
      near.members.push(spot);
      continue;
    }
    const begun = { x, y, members: [spot] };
    gatherings.push(begun);
    for (const middle of [cell - columns, cell, cell + columns]) {
      for (const around of [middle - 1, middle, middle + 1]) {
        addTo(reaching, around, begun);
      }
    }
  }
  return gatherings.map(({ members }) => centred(members));
}

function spread(values: number[]): number {
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}

/** The first zoom at which a group is sure to come apart. Members on one spot never do. */
export function zoomThatSplits(members: Spot[], zoom: number, maxZoom: number): number | undefined {
  const pixelsAtZoom0 = Math.max(spread(members.map(xOf)), spread(members.map(yOf)));
  if (zoom >= maxZoom || pixelsAtZoom0 * 2 ** maxZoom <= GROUP_RADIUS) return undefined;
  const splits = Math.floor(Math.log2((2 * GROUP_RADIUS) / pixelsAtZoom0)) + 1;
  return Math.min(maxZoom, Math.max(zoom + 1, splits));
}
