import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';

/** This file runs from `src/` or, bundled, from `dist/`, so the root is found rather than assumed. */
function findPackageRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error("Watchfloor's package.json is missing.");
  return findPackageRoot(dirname(folder));
}

export const PACKAGE_ROOT: string = findPackageRoot(import.meta.dirname);

export const FROM_SOURCE: boolean = import.meta.filename.endsWith('.ts');

export const VERSION: string = z
  .object({ version: z.string() })
  .parse(JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'))).version;
