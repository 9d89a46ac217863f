import { CRS, type LatLng, latLngBounds, type Point } from 'leaflet';
import Supercluster from 'supercluster';
import type { MapEvent } from '#shared/api/feeds.ts';
import type { MapView, Spot } from '#web/ui/map/map-view.ts';
import { longitudesInView, nearestLongitude } from '#web/ui/map/world-copies.ts';
import { CROWD } from './use-grouping.ts';

/** What one marker stands for, in one copy of the world. */
export interface Pin extends Spot {
  key: string;
  /** One event, or the members of a group. */
  events: MapEvent[];
  /** The zoom at which a group comes apart. Events on one spot never do. */
  splitsAtZoom?: number;
}

export type GroupIndex = Supercluster<MapEvent>;

/** In pixels of a tile, and Leaflet's tiles are 256 wide. */
const GROUP_RADIUS = 36;

export function eventPin(event: MapEvent, longitude: number): Pin {
  const { id, title, category, latitude } = event;
  return {
    key: JSON.stringify([id, title, category, latitude, longitude]),
    latitude,
    longitude,
    events: [event],
  };
}

export function eventsInView(events: MapEvent[], view: MapView): MapEvent[] {
  return events.filter((event) => longitudesInView(event, view).length > 0);
}

/** A pin for each event. Unless there is a crowd, those out of view get one too, ready for a drag. */
export function eventPins(events: MapEvent[], view: MapView): Pin[] {
  const middle = (view.west + view.east) / 2;
  return events.flatMap((event) => {
    const longitudes = longitudesInView(event, view);
    if (longitudes.length === 0 && events.length <= CROWD) {
      longitudes.push(nearestLongitude(event.longitude, middle));
    }
    return longitudes.map((longitude) => eventPin(event, longitude));
  });
}

/** For one zoom only: indexing all nineteen takes ten times as long, and most are never looked at. */
export function indexGroups(events: MapEvent[], zoom: number): GroupIndex {
  return new Supercluster<MapEvent>({ radius: GROUP_RADIUS, extent: 256, minZoom: zoom, maxZoom: zoom }).load(
    events.map((event) => ({
      type: 'Feature',
      properties: event,
      geometry: { type: 'Point', coordinates: [event.longitude, event.latitude] },
    })),
  );
}

export function groupedPins(index: GroupIndex, view: MapView, maxZoom: number): Pin[] {
  const found = index.getClusters([view.west, view.south, view.east, view.north], view.zoom);
  return found.flatMap(({ properties, geometry }) => {
    if (!('cluster' in properties)) {
      return longitudesInView(properties, view).map((longitude) => eventPin(properties, longitude));
    }
    const [middle = 0, latitude = 0] = geometry.coordinates;
    const events = index
      .getLeaves(properties.cluster_id, properties.point_count)
      .map((leaf) => leaf.properties);
    const splitsAtZoom = zoomThatSplits(events, view.zoom, maxZoom);
    const members = events.map(({ id, category }) => id + category).join();
    return longitudesInView({ latitude, longitude: middle }, view).map((longitude) => ({
      key: `${view.zoom} ${latitude} ${longitude} ${members}`,
      latitude,
      longitude,
      events,
      splitsAtZoom,
    }));
  });
}

/** The first at which the events are too far apart for one group. */
function zoomThatSplits(events: MapEvent[], zoom: number, maxZoom: number): number | undefined {
  const area = latLngBounds(events.map(({ latitude, longitude }) => [latitude, longitude]));
  const corner = (at: LatLng): Point => CRS.EPSG3857.latLngToPoint(at, 0);
  const size = corner(area.getNorthEast()).subtract(corner(area.getSouthWest()));
  const pixelsAtZoom0 = Math.max(Math.abs(size.x), Math.abs(size.y));
  if (zoom >= maxZoom || pixelsAtZoom0 * 2 ** maxZoom <= GROUP_RADIUS) return undefined;
  const splits = Math.floor(Math.log2((2 * GROUP_RADIUS) / pixelsAtZoom0)) + 1;
  return Math.min(maxZoom, Math.max(zoom + 1, splits));
}
