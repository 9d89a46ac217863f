import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Publishers own the captures of their feeds, so those are kept beside the checkout, not in it.
const CAPTURES = fileURLToPath(new URL('../../../../shared/data', import.meta.url));

/** For `describe.skipIf(capturesAreMissing())`. Says why the tests are skipped. */
export function capturesAreMissing(): boolean {
  if (existsSync(CAPTURES)) return false;
  console.warn(`Skipping the tests on real captures: ${CAPTURES} does not exist.`);
  return true;
}

/** The path is relative to the captures' folder, such as 'sources/gdacs/rss-2022-11-29.xml'. */
export function capturePath(path: string): string {
  return join(CAPTURES, path);
}

export function readCapture(path: string): Buffer {
  return readFileSync(capturePath(path));
}
