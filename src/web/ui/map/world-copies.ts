import type { MapView, Spot } from './map-view.ts';

// The world repeats sideways, but Leaflet draws a marker only at the longitude that it is given.

/** In the first copy that lies east of the view's western edge. */
function firstLongitude({ longitude }: Spot, { west }: MapView): number {
  return longitude + Math.ceil((west - longitude) / 360) * 360;
}

export function isInView(spot: Spot, view: MapView): boolean {
  return (
    spot.latitude >= view.south && spot.latitude <= view.north && firstLongitude(spot, view) <= view.east
  );
}

/** The spot's longitude in each copy of the world where it is in view. */
export function longitudesInView(spot: Spot, view: MapView): number[] {
  if (!isInView(spot, view)) return [];
  const longitudes = [];
  for (let longitude = firstLongitude(spot, view); longitude <= view.east; longitude += 360) {
    longitudes.push(longitude);
  }
  return longitudes;
}

export function nearestLongitude(longitude: number, target: number): number {
  return longitude + Math.round((target - longitude) / 360) * 360;
}
