import { type Map as LeafletMap, point } from 'leaflet';
import { useEffect, useState } from 'react';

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
export function useMapView(map: LeafletMap, margin = 0): MapView {
  const [view, setView] = useState(() => readView(map, margin));
  useEffect(() => {
    const update = (): void => setView(readView(map, margin));
    map.on('moveend', update);
    return () => void map.off('moveend', update);
  }, [map, margin]);
  return view;
}
