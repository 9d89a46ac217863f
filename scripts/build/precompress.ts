import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import type { Plugin } from 'vite';

// HTML is left out: the server rewrites it for every response.
const TEXT_ASSET = /\.(css|js|json|geojson|topojson|svg|txt)$/;
const SMALLEST_WORTH_COMPRESSING = 1024;

/** Writes a .br and a .gz beside each text asset, so the server compresses nothing while it runs. */
export function precompress(): Plugin {
  return {
    name: 'precompress',
    async writeBundle({ dir = '' }): Promise<void> {
      // The folder is read, not the bundle, to take in the files copied from public/.
      const names = await readdir(dir, { recursive: true });
      await Promise.all(
        names.filter((name) => TEXT_ASSET.test(name)).map((name) => compress(join(dir, name))),
      );
    },
  };
}

async function compress(path: string): Promise<void> {
  const content = await readFile(path);
  if (content.length < SMALLEST_WORTH_COMPRESSING) return;
  await writeFile(`${path}.br`, await promisify(brotliCompress)(content));
  await writeFile(`${path}.gz`, await promisify(gzip)(content, { level: 9 }));
}
