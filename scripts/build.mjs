import { build, buildIfStale } from './set-up/bundles.mjs';
import { ensurePackages } from './set-up/packages.mjs';

ensurePackages();
if (process.argv.includes('--if-stale')) buildIfStale();
else build();
