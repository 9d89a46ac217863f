import { existsSync } from 'node:fs';
import { buildIfStale, VITE } from './set-up/bundles.mjs';
import { say } from './set-up/shell.mjs';

// npm runs this in the middle of an install, which is how a git URL gets built. It must not install again.
if (existsSync(VITE)) buildIfStale();
else say('Watchfloor was not built: the development packages are not installed.');
