import { execFile } from 'node:child_process';
import { join } from 'node:path';
import type { Config } from './config/config.ts';
import { FROM_SOURCE, PACKAGE_ROOT } from './installation.ts';

/** Node's arguments that start `watchfloor`, from the source or from the build, as this process was. */
export const PROGRAM: readonly string[] = FROM_SOURCE
  ? ['--import', 'tsx', join(PACKAGE_ROOT, 'src', 'cli', 'watchfloor.ts')]
  : [join(PACKAGE_ROOT, 'dist', 'watchfloor.js')];

/** Runs a `watchfloor` command on the same database in another process, where long work stalls no request. */
export function runOwnCommand(config: Config, ...command: string[]): Promise<void> {
  const env = { ...process.env, WATCHFLOOR_DATA: config.dataFolder, DATABASE_URL: config.databaseUrl ?? '' };
  // The source needs tsx from the package. Otherwise the folder stays, since settings may hold relative paths.
  const cwd = FROM_SOURCE ? PACKAGE_ROOT : process.cwd();
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [...PROGRAM, ...command], { env, cwd }, (error, _output, problem) =>
      error ? reject(new Error(problem.trim() || error.message)) : resolve(),
    );
  });
}
