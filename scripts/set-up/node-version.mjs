import { fail, readJson } from './shell.mjs';

/**
 * Understands ranges such as `^20.19.0 || >=22.12.0`. This runs before anything is installed, so the semver
 * package is out of reach.
 * @param {string} version
 * @param {string} range
 * @returns {boolean}
 */
export function satisfies(version, range) {
  return range.split('||').some((alternative) => {
    const lowest = alternative.replace(/[^\d.]/g, '');
    const sameMajor = Number.parseInt(version, 10) === Number.parseInt(lowest, 10);
    const newEnough = version.localeCompare(lowest, 'en', { numeric: true }) >= 0;
    return newEnough && (sameMajor || alternative.includes('>='));
  });
}

/** @returns {void} */
export function requireSupportedNode() {
  const { node: range } = /** @type {{ node: string }} */ (readJson('package.json').engines);
  if (satisfies(process.versions.node, range)) return;
  fail(
    `Watchfloor needs Node.js ${range}, and this is ${process.versions.node}.\n` +
      'Install the current LTS release from https://nodejs.org and try again.',
  );
}
