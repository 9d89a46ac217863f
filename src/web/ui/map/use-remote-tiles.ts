import { type Map as LeafletMap, tileLayer } from 'leaflet';
import { useEffect, useState } from 'react';
import type { TileLayer } from '#shared/api/portal.ts';

/**
 * Shows a configured tile layer, and tells whether its tiles are arriving. A tile that fails stays
 * transparent, so whatever lies below shows through.
 */
export function useRemoteTiles(
  map: LeafletMap,
  source: TileLayer | null | undefined,
  zIndex: number,
): boolean {
  const [working, setWorking] = useState(false);
  const url = source?.url;
  const maxNativeZoom = source?.maxNativeZoom;
  const referrerPolicy = source?.referrerPolicy;

  useEffect(() => {
    if (!url) return;
    let arrived = false;
    const layer = tileLayer(url, { maxNativeZoom, referrerPolicy, zIndex });
    layer.on({
      loading: () => {
        arrived = false;
      },
      tileload: () => {
        arrived = true;
        setWorking(true);
      },
      load: () => setWorking(arrived),
    });
    layer.addTo(map);
    return () => {
      layer.remove();
      setWorking(false);
    };
  }, [map, url, maxNativeZoom, referrerPolicy, zIndex]);

  return working;
}
