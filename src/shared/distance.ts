const EARTH_RADIUS_KM = 6371.0088;

export interface Position {
  latitude: number;
  longitude: number;
}

/** Along the great circle, by the haversine formula, so the antimeridian needs no special care. */
export function distanceKm(from: Position, to: Position): number {
  const radians = (degrees: number): number => (degrees * Math.PI) / 180;
  const haversine = (degrees: number): number => Math.sin(radians(degrees) / 2) ** 2;
  const narrowing = Math.cos(radians(from.latitude)) * Math.cos(radians(to.latitude));
  const arc = haversine(to.latitude - from.latitude) + narrowing * haversine(to.longitude - from.longitude);
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(Math.min(1, arc)));
}
