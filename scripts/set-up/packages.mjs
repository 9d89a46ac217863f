import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { requireSupportedNode } from './node-version.mjs';
import { fail, ROOT, readJson, run, say } from './shell.mjs';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

// npm writes this last, so an interrupted install leaves none.
const INSTALLED_LOCK = 'node_modules/.package-lock.json';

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
  if (matchesLock(packagesIn('package-lock.json'), packagesIn(INSTALLED_LOCK))) return;
  say('Installing packages.');
  // Every native part comes built inside its package, so no package's install script has to run.
  if (!run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])) {
    fail("The install failed; npm's reason is above.");
  }
}

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  return existsSync(join(ROOT, lockFile)) ? /** @type {Packages} */ (readJson(lockFile).packages) : {};
}
