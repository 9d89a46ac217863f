import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Figure } from './harness.ts';

/** Clones the last commit and runs the README's command in it. npm's cache is warm, since this checkout is installed. */
export async function measureFirstStart(): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-bench-'));
  const started = performance.now();
  execFileSync('git', ['clone', '--quiet', join(import.meta.dirname, '..'), folder]);
  const npm = spawn('npm', ['start', '--', '--demo'], {
    cwd: folder,
    env: { ...process.env, PORT: '0', WATCHFLOOR_OFFLINE: '1', DATABASE_URL: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(npm, 'close');
  try {
    for await (const line of createInterface(npm.stdout)) {
      const url = /ready at (http:\S+)/.exec(line)?.[1];
      if (!url || !(await fetch(url)).ok) continue;
      const seconds = (performance.now() - started) / 1000;
      return [{ name: 'Fresh clone to a served demo', value: seconds, unit: 's', atMost: 60 }];
    }
    throw new Error('The demo did not start.');
  } finally {
    npm.stdout.resume();
    npm.kill();
    await closed;
    await rm(folder, { recursive: true });
  }
}
