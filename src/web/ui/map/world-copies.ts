import type { MapView, Spot } from './map-view.ts';

// The world repeats sideways, but Leaflet draws a marker only at the longitude that it is given.

/** The spot's longitude in each copy of the world where it is in view. */
export function longitudesInView({ latitude, longitude }: Spot, view: MapView): number[] {
  if (latitude < view.south || latitude > view.north) return [];
  const longitudes = [];
  for (let turn = Math.ceil((view.west - longitude) / 360); longitude + turn * 360 <= view.east; turn++) {
    longitudes.push(longitude + turn * 360);
  }
  return longitudes;
}

export function nearestLongitude(longitude: number, target: number): number {
  return longitude + Math.round((target - longitude) / 360) * 360;
}
