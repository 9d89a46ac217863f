import { setTimeout } from 'node:timers/promises';
import { type Answer, type Client, createClient } from '#server/testing/client.ts';
import { ADMIN, startServer } from '../e2e/support/server.ts';

const READ_EVERY_MS = 10;

export interface Figure {
  name: string;
  value: number;
  unit?: string;
  /** The run fails when the value reaches this. */
  limit?: number;
}

export interface Scenario {
  name: string;
  run(admin: Client): Promise<Figure[]>;
}

/** Runs against the built server, in a process of its own and with an empty SQLite database. */
export async function runScenario(scenario: Scenario): Promise<Figure[]> {
  const server = await startServer();
  try {
    const admin = createClient(server.url);
    bodyOf(await admin.signIn(ADMIN.email, ADMIN.password));
    return await scenario.run(admin);
  } finally {
    await server.stop();
  }
}

/** A failed request is fast, so it must never pass for a measurement. */
export function bodyOf({ status, body }: Answer): Answer['body'] {
  if (status >= 300) throw new Error(`The server answered ${status}: ${JSON.stringify(body)}`);
  return body;
}

export interface Timing {
  answer: Answer;
  elapsedMs: number;
  /** How long each of the reader's requests took, shortest first. */
  latenciesMs: number[];
}

/** Times one request while a reader keeps sending another. */
export async function timeBesideReader(
  work: () => Promise<Answer>,
  read: () => Promise<Answer>,
): Promise<Timing> {
  const latenciesMs: number[] = [];
  let isWorking = true;

  async function keepReading(): Promise<void> {
    while (isWorking) {
      const sent = performance.now();
      bodyOf(await read());
      latenciesMs.push(performance.now() - sent);
      await setTimeout(READ_EVERY_MS);
    }
  }

  async function timeWork(): Promise<Omit<Timing, 'latenciesMs'>> {
    const started = performance.now();
    try {
      return { answer: await work(), elapsedMs: performance.now() - started };
    } finally {
      isWorking = false;
    }
  }

  const [timing] = await Promise.all([timeWork(), keepReading()]);
  return { ...timing, latenciesMs: latenciesMs.sort((one, other) => one - other) };
}

export function percentile(sorted: number[], percent: number): number {
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? Number.NaN;
}
