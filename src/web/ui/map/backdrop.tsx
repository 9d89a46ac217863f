import { tileLayer } from 'leaflet';
import { type ReactElement, useEffect } from 'react';
import { usePortal } from '#web/lib/use-portal.ts';
import { BUNDLED_CREDIT, BUNDLED_IMAGERY } from './base-map-files.ts';
import { Borders } from './borders.tsx';
import { useMap } from './map-context.ts';
import { MapNotice } from './map-notice.tsx';
import { useMapView } from './map-view.ts';
import { PlaceNames } from './place-names.tsx';
import { useRemoteTiles } from './use-remote-tiles.ts';

const STACK = { bundled: 1, imagery: 2, names: 3 };
/** Enlarged further, the bundled picture no longer tells land from sea. */
const BUNDLED_HIDDEN_BEYOND = 10;

/** The bundled imagery, borders and names, with the configured tile layers over them. */
export function Backdrop({ isBare }: { isBare?: boolean }): ReactElement {
  const map = useMap();
  const { zoom } = useMapView(map);
  const tiles = usePortal().data?.tiles;
  const hasImagery = useRemoteTiles(map, tiles?.imagery, STACK.imagery);
  const hasNames = useRemoteTiles(map, tiles?.names, STACK.names);

  useEffect(() => {
    const { url, maxNativeZoom } = BUNDLED_IMAGERY;
    const layer = tileLayer(url, { maxNativeZoom, maxZoom: BUNDLED_HIDDEN_BEYOND, zIndex: STACK.bundled });
    layer.addTo(map);
    return () => void layer.remove();
  }, [map]);

  const credits = [hasImagery && tiles?.imagery?.credit, hasNames && tiles?.names?.credit, BUNDLED_CREDIT];
  return (
    <>
      {!hasNames && !isBare && <Borders />}
      {!hasNames && !isBare && <PlaceNames />}
      {!hasImagery && zoom > BUNDLED_IMAGERY.usableToZoom && (
        <MapNotice>Close-up imagery is unavailable. Zoom out for the built-in map.</MapNotice>
      )}
      <p className="map-credits">{[...new Set(credits.filter(Boolean))].join(' · ')}</p>
    </>
  );
}
