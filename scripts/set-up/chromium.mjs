import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fail, ROOT, run, say } from './shell.mjs';

export const PLAYWRIGHT = join(ROOT, 'node_modules/@playwright/test/cli.js');

// The headless shell comes first: it opens a page in a quarter of the time.
const PROGRAM_NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];
const MAC_APPLICATIONS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

/**
 * The browser named by CHROMIUM_PATH, or else one that is installed on this machine.
 * @returns {string | undefined}
 */
export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...MAC_APPLICATIONS].find((path) => existsSync(path));
}

/**
 * Makes sure that the browser tests have a browser, and installs one only if there is none.
 * @returns {Promise<void>}
 */
export async function ensureChromium() {
  const found = findChromium();
  if (found && !existsSync(found)) fail(`CHROMIUM_PATH names ${found}, which does not exist.`);
  const { chromium } = await import('@playwright/test');
  if (found || existsSync(chromium.executablePath())) return;

  say('The browser tests need Chromium. Installing it...');
  if (installFromDebian() || run(process.execPath, [PLAYWRIGHT, 'install', 'chromium'])) return;
  fail(
    [
      'Chromium could not be installed. Do one of these, then run `npm test` again:',
      '  sudo apt-get install chromium                  (Debian)',
      '  npx playwright install --with-deps chromium    (any system that can download it)',
      '  export CHROMIUM_PATH=/path/to/chrome           (a Chrome or Chromium that you have)',
    ].join('\n'),
  );
}

/** @returns {boolean} */
function installFromDebian() {
  if (process.getuid?.() !== 0) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const install = [
    'install',
    '-y',
    '-qq',
    '--no-install-recommends',
    'chromium-headless-shell',
    'fonts-liberation',
  ];
  return run('apt-get', ['update', '-qq'], { env }) && run('apt-get', install, { env });
}
