import { execFile, fork, type Serializable } from 'node:child_process';
import { basename, join } from 'node:path';
import type { Config } from './config/config.ts';
import { FROM_SOURCE, PACKAGE_ROOT } from './installation.ts';
import { MINUTE } from './time.ts';

/**
 * Asks one question of a program that calls `answerParent`, so that long synchronous work stalls no request
 * and can be stopped. `source` is its path under `src/server`, and must be an input of the server's build.
 */
export function askSideProcess<Answer>(source: string, question: Serializable): Promise<Answer> {
  const program = FROM_SOURCE
    ? join(PACKAGE_ROOT, 'src', 'server', source)
    : join(PACKAGE_ROOT, 'dist', `${basename(source, '.ts')}.js`);
  const child = fork(program, {
    cwd: PACKAGE_ROOT,
    execArgv: FROM_SOURCE ? ['--import', 'tsx'] : [],
    serialization: 'advanced',
    timeout: MINUTE,
  });
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, signal) => reject(new Error(`${source} ended with ${signal ?? code}.`)));
    child.on('message', (answer: Answer) => {
      resolve(answer);
      child.kill();
    });
    child.send(question);
  });
}

export function answerParent<Question, Answer>(answer: (question: Question) => Answer): void {
  process.on('message', async (question: Question) => process.send?.(await answer(question)));
}

/** Node's arguments that start `watchfloor`, from the source or from the build, as this process was. */
const PROGRAM: readonly string[] = FROM_SOURCE
  ? ['--import', 'tsx', join(PACKAGE_ROOT, 'src', 'cli', 'watchfloor.ts')]
  : [join(PACKAGE_ROOT, 'dist', 'watchfloor.js')];

/** Runs a `watchfloor` command on the same database in another process, where long work stalls no request. */
export function runOwnCommand(config: Config, command: string[], signal?: AbortSignal): Promise<void> {
  const env = { ...process.env, WATCHFLOOR_DATA: config.dataFolder, DATABASE_URL: config.databaseUrl ?? '' };
  // The source needs tsx from the package. Otherwise the folder stays, since settings may hold relative paths.
  const cwd = FROM_SOURCE ? PACKAGE_ROOT : process.cwd();
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [...PROGRAM, ...command], { env, cwd, signal }, (error, _output, problem) =>
      error ? reject(new Error(problem.trim() || error.message)) : resolve(),
    );
  });
}
