import type { Map as LeafletMap, Marker } from 'leaflet';
import { useEffect, useRef } from 'react';

/**
 * Keeps one marker on the map for each item. A marker lives as long as its item's key, so panning
 * neither redraws it nor takes its focus; the key must therefore cover all that `draw` reads.
 * Markers are not React portals, since React adds its whole set of listeners to each portal.
 */
export function useMarkers<Item extends { key: string }>(
  map: LeafletMap,
  items: Item[],
  draw: (item: Item) => Marker,
): void {
  const drawn = useRef(new Map<string, Marker>());

  useEffect(() => {
    const markers = drawn.current;
    const wanted = new Set(items.map((item) => item.key));
    for (const [key, marker] of markers) {
      if (wanted.has(key)) continue;
      marker.remove();
      markers.delete(key);
    }
    for (const item of items) {
      if (!markers.has(item.key)) markers.set(item.key, draw(item).addTo(map));
    }
  }, [map, items, draw]);

  useEffect(() => {
    const markers = drawn.current;
    return () => {
      for (const marker of markers.values()) marker.remove();
      markers.clear();
    };
  }, []);
}
