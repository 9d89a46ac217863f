import { join, resolve } from 'node:path';

const folder = process.env.E2E_SCRATCH && resolve(process.env.E2E_SCRATCH);

/**
 * With E2E_SCRATCH=<folder> the tests run from source and write only to that folder, so several runs can
 * share a checkout. Without it they test the real build in dist/.
 */
export const scratch = folder ? { folder, webRoot: join(folder, 'web') } : undefined;
