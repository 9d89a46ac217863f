import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { borders } from './atlas.ts';
import { imageryTiles } from './imagery.ts';
import { places } from './places.ts';
import { shapes } from './shapes.ts';

const OUTPUT = join(import.meta.dirname, '../../src/web/public/base-map');

async function write(name: string, content: string | Buffer): Promise<void> {
  const path = join(OUTPUT, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

await rm(OUTPUT, { recursive: true, force: true });
await write('borders.json', JSON.stringify(borders()));
await write('places.json', JSON.stringify(places()));
await write('shapes.json', JSON.stringify(shapes()));
for await (const { zoom, x, y, image } of imageryTiles()) {
  await write(`imagery/${zoom}/${x}/${y}.webp`, image);
}
console.log(`Wrote ${OUTPUT}`);
