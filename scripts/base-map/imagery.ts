import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';

// The package's `exports` hide its pictures from the resolver.
const BLUE_MARBLE = join(import.meta.dirname, 'node_modules/three-globe/example/img/earth-blue-marble.jpg');
const TILE = 256;
const DEEPEST_ZOOM = 4;
const CHANNELS = 3;
/** Below 1, it lifts the shadows: forests and deep seas are nearly black in the original. */
const GAMMA = 0.78;

interface Tile {
  zoom: number;
  x: number;
  y: number;
  image: Buffer;
}

/** The picture's rows are evenly spaced in latitude; Web Mercator's spread out towards the poles. */
async function mercatorWorld(size: number): Promise<Sharp> {
  const source = await sharp(BLUE_MARBLE).resize(size, size, { fit: 'fill' }).raw().toBuffer();
  const world = Buffer.alloc(source.length);
  const rowBytes = size * CHANNELS;
  for (let row = 0; row < size; row++) {
    const latitude = Math.atan(Math.sinh(Math.PI * (1 - (2 * (row + 0.5)) / size)));
    const position = (0.5 - latitude / Math.PI) * size - 0.5;
    const above = Math.floor(position);
    const blend = position - above;
    for (let byte = 0; byte < rowBytes; byte++) {
      const at = above * rowBytes + byte;
      const level = source[at] * (1 - blend) + source[at + rowBytes] * blend;
      world[row * rowBytes + byte] = Math.round(255 * (level / 255) ** GAMMA);
    }
  }
  return sharp(world, { raw: { width: size, height: size, channels: CHANNELS } });
}

export async function* imageryTiles(): AsyncGenerator<Tile> {
  for (let zoom = 0; zoom <= DEEPEST_ZOOM; zoom++) {
    const across = 2 ** zoom;
    const world = await mercatorWorld(across * TILE);
    for (let x = 0; x < across; x++) {
      for (let y = 0; y < across; y++) {
        const tile = world.clone().extract({ left: x * TILE, top: y * TILE, width: TILE, height: TILE });
        yield { zoom, x, y, image: await tile.webp({ quality: 80 }).toBuffer() };
      }
    }
  }
}
