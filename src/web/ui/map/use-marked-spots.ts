import { type Layer, type Map as LeafletMap, Marker } from 'leaflet';
import { useEffect, useState } from 'react';
import type { Spot } from './map-view.ts';

function isMarker(layer: Layer): layer is Marker {
  return layer instanceof Marker && layer.options.pane === 'markerPane';
}

/** Where the map's markers are, whichever layer drew them. */
export function useMarkedSpots(map: LeafletMap): Spot[] {
  const [spots, setSpots] = useState<Spot[]>([]);

  useEffect(() => {
    let frame = 0;

    function read(): void {
      const found: Spot[] = [];
      map.eachLayer((layer) => {
        if (isMarker(layer))
          found.push({ latitude: layer.getLatLng().lat, longitude: layer.getLatLng().lng });
      });
      setSpots(found);
    }

    // Markers come and go by the hundred; one reading follows them all.
    function onChange({ layer }: { layer: Layer }): void {
      if (!isMarker(layer)) return;
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(read);
    }

    const handlers = { layeradd: onChange, layerremove: onChange };
    map.on(handlers);
    read();
    return () => {
      map.off(handlers);
      cancelAnimationFrame(frame);
    };
  }, [map]);

  return spots;
}
