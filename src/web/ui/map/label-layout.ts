import { Bounds, CRS, latLng } from 'leaflet';
import type { Place } from './base-map-files.ts';
import type { MapView } from './map-view.ts';
import { longitudesInView } from './world-copies.ts';

export interface Label extends Place {
  key: string;
}

const HEIGHT = 14;
const GAP = 5;

/** Generous for the type in world-map.css, so that nothing waits for a font or measures the page. */
function width({ kind, name }: Place): number {
  return kind === 'country' ? name.length * 8 + 4 : name.length * 6.6 + 14;
}

/** A country's name is centred on its spot; a city's follows its dot. */
function room(label: Label, zoom: number): Bounds {
  const { x, y } = CRS.EPSG3857.latLngToPoint(latLng(label.latitude, label.longitude), zoom);
  const left = label.kind === 'country' ? x - width(label) / 2 : x;
  return new Bounds([left - GAP, y - HEIGHT / 2 - GAP], [left + width(label) + GAP, y + HEIGHT / 2 + GAP]);
}

/** The names in view that fit without touching. Of two that would collide, the earlier stays. */
export function layOutLabels(places: Place[], view: MapView): Label[] {
  const labels: Label[] = [];
  const taken: Bounds[] = [];
  for (const [index, place] of places.entries()) {
    if (place.fromZoom > view.zoom) continue;
    for (const longitude of longitudesInView(place, view)) {
      const label = { ...place, longitude, key: `${index} ${longitude}` };
      const needed = room(label, view.zoom);
      if (taken.some((other) => other.overlaps(needed))) continue;
      taken.push(needed);
      labels.push(label);
    }
  }
  return labels;
}
