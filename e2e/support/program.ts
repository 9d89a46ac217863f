import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { scratch } from './scratch.ts';

/** One run of `watchfloor`. */
interface Run {
  child: ChildProcess;
  ended: Promise<unknown[]>;
  /** All that it has printed so far. */
  output(): string;
  stop(): void;
}

export type Launch = (args: string[], env: NodeJS.ProcessEnv) => Run;

export interface Host {
  /** One run at a time. */
  launch: Launch;
  close(): void;
}

const LOADER = scratch ? ['--import', 'tsx'] : [];
const PROGRAM = scratch ? 'src/cli/watchfloor.ts' : 'dist/watchfloor.js';
const cwd = new URL('../..', import.meta.url);

export const inOwnProcess: Launch = (args, env) => {
  const child = spawn(process.execPath, [...LOADER, PROGRAM, ...args], { cwd, env });
  return { child, ended: once(child, 'close'), output: record(child), stop: () => void child.kill() };
};

/** A process that runs the program for one test after another. A new process for each would take longer than most tests. */
export function startHost(): Host {
  const child = spawn(process.execPath, [...LOADER, 'e2e/support/host-process.mjs', PROGRAM], {
    cwd,
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const [printed, closed] = [record(child), once(child, 'close')];
  return {
    launch(args, env) {
      const from = printed().length;
      child.send({ args, env });
      return {
        child,
        ended: Promise.race([once(child, 'message'), closed]),
        output: () => printed().slice(from),
        stop: () => void child.send({}),
      };
    },
    close: () => child.disconnect(),
  };
}

function record({ stdout, stderr }: ChildProcess): () => string {
  let printed = '';
  for (const stream of [stdout, stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      printed += text;
    });
  }
  return () => printed;
}
