import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { requireSupportedNode } from './node-version.mjs';
import { fail, ROOT, readJson, run, say } from './shell.mjs';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

// npm writes this last, so an interrupted install leaves none.
const INSTALLED_LOCK = 'node_modules/.package-lock.json';
const MAY_COMPILE = 'Where no prebuilt SQLite can be downloaded it is compiled, which takes a few minutes.';
const NEEDS_COMPILER =
  'Compiling SQLite needs Python 3, make and a C++ compiler (on Debian: python3 make g++).';

/**
 * Optional packages are builds for one platform each, so most are rightly absent.
 * @param {Packages} locked
 * @param {Packages} installed
 * @returns {boolean}
 */
export function matchesLock(locked, installed) {
  return Object.entries(locked).every(([path, { version, optional }]) => {
    if (path === '') return true;
    return installed[path] ? installed[path].version === version : Boolean(optional);
  });
}

/**
 * Installs what the lock file names, unless that is what is installed.
 * @returns {void}
 */
export function ensurePackages() {
  requireSupportedNode();
  if (!matchesLock(packagesIn('package-lock.json'), packagesIn(INSTALLED_LOCK))) {
    say(`Installing packages. ${MAY_COMPILE}`);
    if (!run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'])) {
      fail(`The install failed; npm's reason is above. ${NEEDS_COMPILER}`);
    }
  }
  if (sqliteLoads()) return;
  // Either Node.js has changed since the install, or npm is set to skip install scripts.
  say(`Preparing SQLite for this Node.js. ${MAY_COMPILE}`);
  run('npm', ['rebuild', 'better-sqlite3', '--ignore-scripts=false']);
  if (!sqliteLoads()) fail(`SQLite could not be prepared. ${NEEDS_COMPILER}`);
}

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  return existsSync(join(ROOT, lockFile)) ? /** @type {Packages} */ (readJson(lockFile).packages) : {};
}

/** @returns {boolean} */
function sqliteLoads() {
  return run(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"], { stdio: 'ignore' });
}
