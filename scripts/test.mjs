import { join } from 'node:path';
import { buildIfStale } from './set-up/bundles.mjs';
import { ensureChromium, PLAYWRIGHT } from './set-up/chromium.mjs';
import { ensurePackages } from './set-up/packages.mjs';
import { fail, ROOT, run } from './set-up/shell.mjs';

ensurePackages();
await ensureChromium();
buildIfStale();
process.env.TEST_BUILT_PROGRAM = join(ROOT, 'dist/watchfloor.js');

// Both run even if the first fails, so that one run shows all that is wrong.
const unitTestsPass = run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run']);
const browserTestsPass = run(process.execPath, [PLAYWRIGHT, 'test']);

if (!unitTestsPass) fail('Unit and server tests failed; see above the browser tests.');
if (!browserTestsPass) fail('Browser tests failed.');
