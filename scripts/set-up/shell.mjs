import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Progress goes to standard error, which leaves standard output to commands such as `npm pack --json`.
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  console.error(message);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  say(message);
  process.exit(1);
}

/**
 * Runs a program in the project's folder, and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function run(program, args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program === 'npm' && process.platform === 'win32';
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', shell, ...options }).status === 0;
}

/**
 * @param {string} path From the project's folder.
 * @returns {Record<string, unknown>}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
}
