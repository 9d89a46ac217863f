import { Agent, get } from 'node:http';
import { type Answer, type Client, createClient } from '#server/testing/client.ts';
import { ADMIN, type Server, startServer } from '../e2e/support/server.ts';

export interface Figure {
  name: string;
  value: number;
  unit?: string;
  /** On SQLite, the run fails unless the value is at most this. */
  atMost?: number;
  atLeast?: number;
}

/** The built server in a process of its own, and a signed-in admin. */
export interface Portal {
  server: Server;
  admin: Client;
  cookie: string;
  /** Reads the whole reply as a browser would ask for it, and spends no time on decoding it. */
  fetch(path: string): Promise<void>;
}

export async function openPortal(settings: Record<string, string>): Promise<Portal> {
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

export function percentile(values: number[], percent: number): number {
  return (
    values.toSorted((one, other) => one - other)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN
  );
}
