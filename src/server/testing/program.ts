import { join } from 'node:path';
import { PACKAGE_ROOT } from '../platform/installation.ts';

/** Node's arguments that start `watchfloor`. `npm test` has just built it; otherwise the source is run, which starts slower. */
export const PROGRAM: readonly string[] = process.env.TEST_BUILT_PROGRAM
  ? [process.env.TEST_BUILT_PROGRAM]
  : ['--import', 'tsx', join(PACKAGE_ROOT, 'src/cli/watchfloor.ts')];
