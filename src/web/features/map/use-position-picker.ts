import { circleMarker, type LeafletMouseEvent } from 'leaflet';
import { useEffect, useEffectEvent } from 'react';
import { useMap } from '#web/ui/map/map-context.ts';
import { nearestLongitude } from '#web/ui/map/world-copies.ts';
import type { ReportValues } from './report-values.ts';

type Position = Pick<ReportValues, 'latitude' | 'longitude'>;

/** Four decimals are about ten metres. */
const DECIMALS = 4;
const RING = {
  radius: 9,
  color: '#fff',
  weight: 3,
  fillColor: '#c92a2a',
  fillOpacity: 1,
  interactive: false,
};

/** Takes a position from each click on the map, and rings the one that was clicked or typed. */
export function usePositionPicker(position: Position, onPick: (position: Position) => void): void {
  const map = useMap();
  const pick = useEffectEvent(onPick);
  const latitude = Number.parseFloat(position.latitude);
  const longitude = Number.parseFloat(position.longitude);

  useEffect(() => {
    const onClick = ({ latlng }: LeafletMouseEvent): void => {
      const { lat, lng } = latlng.wrap();
      pick({ latitude: lat.toFixed(DECIMALS), longitude: lng.toFixed(DECIMALS) });
    };
    map.on('click', onClick);
    return () => void map.off('click', onClick);
  }, [map]);

  useEffect(() => {
    const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
    if (!isOnEarth) return;
    const ring = circleMarker([latitude, nearestLongitude(longitude, map.getCenter().lng)], RING).addTo(map);
    map.panInside(ring.getLatLng(), { padding: [RING.radius, RING.radius] });
    return () => void ring.remove();
  }, [map, latitude, longitude]);
}
