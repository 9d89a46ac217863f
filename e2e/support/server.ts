import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inOwnProcess, type Launch } from './program.ts';
import { scratch } from './scratch.ts';

export interface Account {
  email: string;
  password: string;
}

export const ADMIN: Account = { email: 'admin@example.test', password: 'correct horse battery' };
export const COLLEAGUE: Account = { email: 'colleague@example.test', password: 'another long passphrase' };

export interface ServerOptions {
  /** Environment variables, over the defaults below. `undefined` removes a default. */
  settings?: Record<string, string | undefined>;
  /** Arguments of `watchfloor serve`. */
  args?: string[];
}

export interface Server {
  url: string;
  pid: number | undefined;
  /** All that the server has printed so far. */
  output(): string;
  /** Runs another `watchfloor` command beside the server, and gives what it printed. */
  command(args: string[], input?: string): Promise<string>;
  stop(): Promise<void>;
}

const READY = /Watchfloor is ready at (http:\S+)\s/;

/** Starts the real program, on a free port and with an empty data folder. */
export async function startServer(
  { settings = {}, args = [] }: ServerOptions = {},
  launch: Launch = inOwnProcess,
): Promise<Server> {
  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-e2e-'));
  // Nothing else is inherited: a developer's DATABASE_URL must never reach a test.
  const env = {
    PATH: process.env.PATH,
    PORT: '0',
    WATCHFLOOR_DATA: join(folder, 'data'),
    WATCHFLOOR_OFFLINE: '1',
    WATCHFLOOR_ALLOW_HOSTS: '127.0.0.1',
    WATCHFLOOR_ADMIN_EMAIL: ADMIN.email,
    WATCHFLOOR_ADMIN_PASSWORD: ADMIN.password,
    WATCHFLOOR_WEB_ROOT: scratch?.webRoot,
    ...settings,
  };
  const { child, ended, output, stop } = launch(['serve', ...args], env);

  const url = await new Promise<string>((resolve, reject) => {
    child.stdout?.on('data', function look() {
      const address = READY.exec(output())?.[1];
      if (!address) return;
      child.stdout?.off('data', look);
      resolve(address);
    });
    ended.then(() => reject(new Error(`The server stopped before it was ready:\n${output()}`)), reject);
  });

  return {
    url,
    pid: child.pid,
    output,
    async command(commandArgs, input = '') {
      const command = inOwnProcess(commandArgs, env);
      command.child.stdin?.end(input);
      const [code] = await command.ended;
      if (code !== 0) throw new Error(`watchfloor ${commandArgs.join(' ')} failed:\n${command.output()}`);
      return command.output();
    },
    async stop() {
      stop();
      await ended;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
