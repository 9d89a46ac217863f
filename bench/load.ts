import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Figure, type Portal, percentile, timeOf } from './harness.ts';
import { ALL_SCREENS } from './screens.ts';
import { uploadVictims, victimPosts } from './victims.ts';

const USERS = 50;
const STEADY_MS = 15_000;

/** Each user opens the next screen once a second, whether or not the last has answered. Any error ends the run. */
async function latenciesDuring({ fetch }: Portal, work: () => Promise<unknown>): Promise<number[]> {
  const latencies: Promise<number>[] = [];
  let opened = 0;
  const timer = setInterval(() => {
    for (const path of ALL_SCREENS[opened++ % ALL_SCREENS.length] ?? [])
      latencies.push(timeOf(() => fetch(path)));
  }, 1000 / USERS);
  await work().finally(() => clearInterval(timer));
  return Promise.all(latencies);
}

export async function memoryMb(server: Portal['server']): Promise<number> {
  const status = await readFile(`/proc/${server.pid}/status`, 'utf8').catch(() => '');
  return Number(/VmRSS:\s+(\d+)/.exec(status)?.[1]) / 1024;
}

export async function measureLoad(portal: Portal): Promise<Figure[]> {
  const p99 = async (work: () => Promise<unknown>): Promise<number> =>
    percentile(await latenciesDuring(portal, work), 99);
  await p99(() => setTimeout(3000));
  const steady = await p99(() => setTimeout(STEADY_MS));

  const folder = await mkdtemp(join(tmpdir(), 'watchfloor-bench-'));
  const backingUp = await p99(() => portal.server.command(['backup', join(folder, 'backup')]));
  await rm(folder, { recursive: true });

  const file = JSON.stringify(victimPosts());
  const importing = await p99(() => uploadVictims(portal, file));
  const loadedMb = await memoryMb(portal.server);

  return [
    { name: `${USERS} users, p99`, value: steady, unit: 'ms', atMost: 100, isForBothEngines: true },
    { name: '  during an import of 11,000 victims', value: importing, unit: 'ms', atMost: 3 * steady },
    { name: '  during a backup', value: backingUp, unit: 'ms', atMost: 3 * steady },
    { name: 'Memory, loaded', value: loadedMb, unit: 'MB', atMost: 400 },
  ];
}
