import { fileURLToPath } from 'node:url';
import { buildIfStale } from './set-up/bundles.mjs';
import { ensurePackages } from './set-up/packages.mjs';
import { stopWithNpm } from './set-up/stop-with-npm.mjs';

stopWithNpm();
ensurePackages();
buildIfStale();

// The server takes over this process, so it gets the signals and sets the exit code.
const program = new URL('../dist/watchfloor.js', import.meta.url);
process.argv.splice(1, 1, fileURLToPath(program), 'serve');
await import(program.href);
