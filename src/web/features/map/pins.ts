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

export function indexGroups(events: MapEvent[], maxZoom: number): GroupIndex {
  // The radius is in pixels of a tile, and Leaflet's tiles are 256 wide.
  return new Supercluster<MapEvent>({ radius: 36, extent: 256, maxZoom }).load(
    events.map((event) => ({
      type: 'Feature',
      properties: event,
      geometry: { type: 'Point', coordinates: [event.longitude, event.latitude] },
    })),
  );
}

export function groupedPins(index: GroupIndex, view: MapView): Pin[] {
  const found = index.getClusters([view.west, view.south, view.east, view.north], view.zoom);
  return found.flatMap(({ properties, geometry }) => {
    if (!('cluster' in properties)) {
      return longitudesInView(properties, view).map((longitude) => eventPin(properties, longitude));
    }
    const [middle = 0, latitude = 0] = geometry.coordinates;
    const events = index
      .getLeaves(properties.cluster_id, properties.point_count)
      .map((leaf) => leaf.properties);
    const zoom = index.getClusterExpansionZoom(properties.cluster_id);
    const splitsAtZoom = zoom <= index.options.maxZoom ? zoom : undefined;
    const members = events.map(({ id, category }) => [id, category]);
    return longitudesInView({ latitude, longitude: middle }, view).map((longitude) => ({
      key: JSON.stringify([members, latitude, longitude]),
      latitude,
      longitude,
      events,
      splitsAtZoom,
    }));
  });
}
