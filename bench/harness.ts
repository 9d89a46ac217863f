import { Agent, get } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { readConfig } from '#server/platform/config/config.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { openDatabase } from '#server/platform/database/open.ts';
import { createLog } from '#server/platform/log.ts';
import { type Answer, type Client, createClient } from '#server/testing/client.ts';
import { ADMIN, type Server, startServer } from '../e2e/support/server.ts';

export interface Figure {
  name: string;
  value: number;
  unit?: string;
  /** The run fails unless the value is at most this. */
  atMost?: number;
  atLeast?: number;
  /** Without this, the target holds for SQLite only. */
  isForBothEngines?: boolean;
}

export type Settings = Record<string, string>;

/** The built server in a process of its own, and a signed-in admin. */
export interface Portal {
  server: Server;
  admin: Client;
  cookie: string;
  /** Reads the whole reply as a browser would ask for it, and spends no time on decoding it. */
  fetch(path: string): Promise<void>;
}

export async function openPortal(settings: Settings): Promise<Portal> {
  const server = await startServer({ settings });
  const admin = createClient(server.url);
  const signIn = await admin.signIn(ADMIN.email, ADMIN.password);
  const cookie = signIn.headers
    .getSetCookie()
    .map((header) => header.split(';')[0])
    .join('; ');
  const options = { agent: new Agent({ keepAlive: true }), headers: { cookie, 'accept-encoding': 'gzip' } };

  const fetch = (path: string): Promise<void> =>
    new Promise((resolve, reject) => {
      get(`${server.url}${path}`, options, (response) => {
        if (response.statusCode !== 200) reject(new Error(`${path} answered ${response.statusCode}.`));
        response.on('end', resolve).resume();
      }).on('error', reject);
    });
  return { server, admin, cookie, fetch };
}

export async function withPortal<Result>(
  settings: Settings,
  work: (portal: Portal) => Promise<Result>,
): Promise<Result> {
  const portal = await openPortal(settings);
  return work(portal).finally(portal.server.stop);
}

/** After seeding, the server reads its articles again for the new actors' names, and compacts its index. */
export async function untilIdle({ admin }: Portal): Promise<void> {
  const cpuSeconds = async (): Promise<number> =>
    Number(/^process_cpu_seconds_total (\S+)/m.exec(bodyOf(await admin.get('/metrics')))?.[1]);
  for (let before = 0; ; await setTimeout(3000)) {
    const now = await cpuSeconds();
    if (Number.isNaN(now)) throw new Error("The server's metrics don't give its processor time.");
    if (now - before < 0.15) return;
    before = now;
  }
}

export async function withDatabase(settings: Settings, work: (db: Db) => Promise<unknown>): Promise<void> {
  const db = await openDatabase(readConfig(settings), createLog('silent'));
  await work(db).finally(() => db.destroy());
}

/** A failed request is fast, so it must never pass for a measurement. */
export function bodyOf({ status, body }: Answer): Answer['body'] {
  if (status >= 300) throw new Error(`The server answered ${status}: ${JSON.stringify(body)}`);
  return body;
}

export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** After a third as many runs to warm up. */
export async function medianMs(runs: number, work: () => Promise<unknown>): Promise<number> {
  for (let run = 0; run < runs / 3; run++) await work();
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await timeOf(work));
  return percentile(times, 50);
}

/** The longest that a small read takes, sent 5 ms after the last, while `action` runs. */
export async function measureWait(
  { fetch }: Portal,
  name: string,
  action: () => Promise<unknown>,
): Promise<Figure> {
  const read = (): Promise<void> => fetch('/api/collections/travel_advice?limit=1');
  await read();
  const acting = timeOf(action);
  let longest = 0;
  do longest = Math.max(longest, await timeOf(read));
  while ((await Promise.race([acting, setTimeout(5)])) === undefined);
  return {
    name: `${name} (${((await acting) / 1000).toFixed(1)} s)`,
    value: longest,
    unit: 'ms',
    atMost: 100,
  };
}

export function percentile(values: number[], percent: number): number {
  return (
    values.toSorted((one, other) => one - other)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN
  );
}
