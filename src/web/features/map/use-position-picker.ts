import { circleMarker } from 'leaflet';
import { useEffect } from 'react';
import { useMap } from '#web/ui/map/map-context.ts';
import { type TypedPosition, usePositionClick } from '#web/ui/map/use-position-click.ts';
import { nearestLongitude } from '#web/ui/map/world-copies.ts';

const RING = {
  radius: 9,
  color: '#fff',
  weight: 3,
  fillColor: '#c92a2a',
  fillOpacity: 1,
  interactive: false,
};

/** Takes a position from each click on the map, and rings the one that was clicked or typed. */
export function usePositionPicker(position: TypedPosition, onPick: (position: TypedPosition) => void): void {
  const map = useMap();
  usePositionClick(onPick);
  const latitude = Number.parseFloat(position.latitude);
  const longitude = Number.parseFloat(position.longitude);

  useEffect(() => {
    const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
    if (!isOnEarth) return;
    const ring = circleMarker([latitude, nearestLongitude(longitude, map.getCenter().lng)], RING).addTo(map);
    map.panInside(ring.getLatLng(), { padding: [RING.radius, RING.radius] });
    return () => void ring.remove();
  }, [map, latitude, longitude]);
}
