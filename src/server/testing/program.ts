import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Environment } from '../platform/config/variables.ts';
import { PACKAGE_ROOT } from '../platform/installation.ts';

/** Node's arguments that start `watchfloor`. `npm test` has just built it; otherwise the source is run, which starts slower. */
export const PROGRAM: readonly string[] = process.env.TEST_BUILT_PROGRAM
  ? [process.env.TEST_BUILT_PROGRAM]
  : ['--import', 'tsx', join(PACKAGE_ROOT, 'src/cli/watchfloor.ts')];

interface Served {
  child: ChildProcess;
  /** Resolves with the exit code and the signal. */
  ended: Promise<unknown[]>;
  url: string;
}

/** The server in a process of its own, which is killed when the test ends. */
export async function serve(env: Environment): Promise<Served> {
  const child = spawn(process.execPath, [...PROGRAM, 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = once(child, 'exit');
  const [greeting] = await Promise.race([once(child.stdout, 'data'), ended]);
  expect(String(greeting)).toContain('ready at');
  return { child, ended, url: String(greeting).replace(/^.*?ready at (\S+).*/s, '$1') };
}
