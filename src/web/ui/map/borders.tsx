import { Bounds, type Coords, CRS, GridLayer, type LatLngTuple, latLng, type Point, point } from 'leaflet';
import { useEffect } from 'react';
import { useBaseMapFile } from './base-map-files.ts';
import { useMap } from './map-context.ts';

const TILE = 256;
/** Any closer, lines generalised for a world map would put places on the wrong side. */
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

export function Borders(): null {
  const map = useMap();
  const borders = useBaseMapFile('borders');
  useEffect(() => {
    if (!borders) return;
    const layer = new BorderTiles(borders).addTo(map);
    return () => void layer.remove();
  }, [map, borders]);
  return null;
}
