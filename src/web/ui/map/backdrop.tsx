import {
  Bounds,
  type Coords,
  CRS,
  GridLayer,
  type LatLngTuple,
  type Map as LeafletMap,
  latLng,
  type Point,
  point,
  tileLayer,
} from 'leaflet';
import { type ReactElement, useEffect, useState } from 'react';
import type { TileLayer } from '#shared/api/portal.ts';
import { usePortal } from '#web/lib/session.ts';
import { BUNDLED_CREDIT, BUNDLED_IMAGERY, useBaseMapFile } from './base-map-files.ts';
import { MapNotice } from './map-popup.tsx';
import { useMap, useMapView } from './map-view.ts';
import { PlaceNames } from './place-names.tsx';

/**
 * Shows a configured tile layer, and tells whether its tiles are arriving. A tile that fails stays
 * transparent, so whatever lies below shows through.
 */
function useRemoteTiles(map: LeafletMap, source: TileLayer | null | undefined, zIndex: number): boolean {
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

const TILE = 256;
/** The borders are simplified, so at a closer zoom they would put places on the wrong side. */
const DEEPEST_ZOOM = 9;

/** Canvas tiles, because tiles repeat round the world and polylines do not. */
class BorderTiles extends GridLayer {
  /** In pixels at zoom 0. */
  readonly #lines: { points: Point[]; bounds: Bounds }[];

  constructor(borders: LatLngTuple[][]) {
    super({ pane: 'overlayPane', maxZoom: DEEPEST_ZOOM });
    this.#lines = borders.map((border) => {
      const points = border.map((position) => CRS.EPSG3857.latLngToPoint(latLng(position), 0));
      return { points, bounds: new Bounds(points) };
    });
  }

  protected override createTile({ x, y, z }: Coords): HTMLElement {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = TILE * devicePixelRatio;
    const pen = canvas.getContext('2d');
    if (!pen) return canvas;

    const scale = 2 ** z;
    const side = TILE / scale;
    const tile = new Bounds(point(x * side, y * side), point((x + 1) * side, (y + 1) * side));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(-x * TILE, -y * TILE);
    for (const { points, bounds } of this.#lines) {
      if (!bounds.intersects(tile)) continue;
      for (const [index, corner] of points.entries()) {
        pen[index === 0 ? 'moveTo' : 'lineTo'](corner.x * scale, corner.y * scale);
      }
    }
    pen.lineJoin = 'round';
    pen.lineWidth = z < 4 ? 0.7 : 1;
    pen.strokeStyle = 'rgb(255 255 255 / 55%)';
    pen.stroke();
    return canvas;
  }
}

function Borders(): null {
  const map = useMap();
  const borders = useBaseMapFile('borders');
  useEffect(() => {
    if (!borders) return;
    const layer = new BorderTiles(borders).addTo(map);
    return () => void layer.remove();
  }, [map, borders]);
  return null;
}

const STACK = { bundled: 1, imagery: 2, names: 3 };
/** Beyond this zoom, the bundled imagery is too blurred to show coasts. */
const BUNDLED_HIDDEN_BEYOND = 10;

/** The bundled imagery, borders and names, with the configured tile layers over them. */
export function Backdrop({ isBare }: { isBare?: boolean }): ReactElement {
  const map = useMap();
  const { zoom } = useMapView();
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
