import { type Map as LeafletMap, type LeafletMouseEvent, point } from 'leaflet';
import { createContext, use, useEffect, useEffectEvent, useState } from 'react';

export const MapContext = createContext<LeafletMap | null>(null);

export function useMap(): LeafletMap {
  const map = use(MapContext);
  if (!map) throw new Error('This component belongs inside a WorldMap.');
  return map;
}

export interface Spot {
  latitude: number;
  longitude: number;
}

/** Longitudes run past ±180 once the user has panned round the world. */
export interface MapView {
  zoom: number;
  west: number;
  south: number;
  east: number;
  north: number;
}

function readView(map: LeafletMap, margin: number): MapView {
  const pixels = map.getPixelBounds();
  const northWest = map.unproject(pixels.getTopLeft().subtract(point(margin, margin)));
  const southEast = map.unproject(pixels.getBottomRight().add(point(margin, margin)));
  return {
    zoom: map.getZoom(),
    west: northWest.lng,
    south: southEast.lat,
    east: southEast.lng,
    north: northWest.lat,
  };
}

/** What the map shows, and `margin` pixels beyond its edges, as of the end of the last movement. */
export function useMapView(margin = 0): MapView {
  const map = useMap();
  const [view, setView] = useState(() => readView(map, margin));
  useEffect(() => {
    const update = (): void => setView(readView(map, margin));
    map.on('moveend', update);
    return () => void map.off('moveend', update);
  }, [map, margin]);
  return view;
}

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

/** As a form holds it. */
export interface TypedPosition {
  latitude: string;
  longitude: string;
}

/** Four decimals are about ten metres. */
const DECIMALS = 4;

/** Takes a position from each click on the map, in whichever copy of the world. */
export function usePositionClick(onPick: (position: TypedPosition) => void): void {
  const map = useMap();
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    const onClick = ({ latlng }: LeafletMouseEvent): void => {
      const { lat, lng } = latlng.wrap();
      pick({ latitude: lat.toFixed(DECIMALS), longitude: lng.toFixed(DECIMALS) });
    };
    map.on('click', onClick);
    return () => void map.off('click', onClick);
  }, [map]);
}
