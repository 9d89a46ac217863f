import { fileURLToPath } from 'node:url';
import { buildIfStale } from './set-up/bundles.mjs';
import { ensurePackages } from './set-up/packages.mjs';

ensurePackages();
buildIfStale();

// The server takes over this process, so signals and the exit code need no passing on.
const program = new URL('../dist/watchfloor.js', import.meta.url);
process.argv.splice(1, 1, fileURLToPath(program), 'serve');
await import(program.href);
