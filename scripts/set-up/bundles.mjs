import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run, say } from './shell.mjs';

export const VITE = join(ROOT, 'node_modules/vite/bin/vite.js');

const CONFIGS = ['vite.config.ts', 'vite.server.config.ts'];
const SOURCES = ['src', 'scripts/build', 'package.json', 'package-lock.json', 'tsconfig.json', ...CONFIGS];
const DIST = join(ROOT, 'dist');
const STAMP = join(DIST, '.sources');
const PRODUCTS = [STAMP, join(DIST, 'watchfloor.js'), join(DIST, 'web/index.html')];

/**
 * Builds the web app and the server into dist/.
 * @returns {void}
 */
export function build() {
  say('Building Watchfloor...');
  const sources = fingerprint(ROOT, SOURCES);
  mkdirSync(DIST, { recursive: true });
  for (const name of readdirSync(DIST)) {
    // Vite empties dist/web itself, at the last moment.
    if (name !== 'web') rmSync(join(DIST, name), { recursive: true });
  }
  const env = { ...process.env, NODE_ENV: 'production' };
  for (const config of CONFIGS) {
    const built = run(process.execPath, [VITE, 'build', '--config', config, '--logLevel=warn'], { env });
    if (!built) fail('The build failed; the reason is above.');
  }
  writeFileSync(STAMP, sources);
}

/** @returns {void} */
export function buildIfStale() {
  const complete = PRODUCTS.every((path) => existsSync(path));
  if (!complete || readFileSync(STAMP, 'utf8') !== fingerprint(ROOT, SOURCES)) build();
}

/**
 * A hash of names and contents, tests aside. Modification times won't do: git and copying reset them.
 * @param {string} folder
 * @param {string[]} names
 * @returns {string}
 */
export function fingerprint(folder, names) {
  const hash = createHash('sha256');
  for (const name of names.filter((each) => !/\.test\.tsx?$/.test(each)).sort()) {
    const path = join(folder, name);
    hash.update(`${name}\0`);
    hash.update(statSync(path).isDirectory() ? fingerprint(path, readdirSync(path)) : readFileSync(path));
  }
  return hash.digest('hex');
}
