import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Log } from './log.ts';

export interface Job {
  name: string;
  /** The pause between the end of one run and the start of the next. */
  everyMs: number;
  dueKeys?: undefined;
  /** It only brings stored rows up to date, and has nothing to do once they are. */
  isCatchingUp?: boolean;
  /**
   * Every replica runs every job, so a job that must happen once claims its work in the database.
   * Long work goes in slices (see `pacing.ts`), and returns after the slice in which `stopping` is aborted.
   */
  run(stopping: AbortSignal): Promise<unknown>;
}

/** Runs for each key, such as a channel or a source, side by side, so that a slow one holds up no other. */
export interface KeyedJob {
  name: string;
  /** How often `dueKeys` is asked, however many runs are under way. */
  everyMs: number;
  /** Limits the runs under way. The other keys start, in their order, as runs end. */
  atOnce?: number;
  dueKeys(): Promise<string[]>;
  /** A process never has two runs for the same key. */
  run(key: string, stopping: AbortSignal): Promise<unknown>;
}

export interface Scheduler {
  /** Resolves once the runs under way have finished. */
  stop(): Promise<void>;
}

/** Runs each job at once, and then again and again. A failure is logged and stops nothing. */
export function startScheduler(jobs: readonly (Job | KeyedJob)[], log: Log): Scheduler {
  const controller = new AbortController();
  const stopping = controller.signal;
  setMaxListeners(0, stopping);

  const pause = (ms: number): Promise<boolean> =>
    setTimeout(ms, true, { signal: stopping }).catch(() => false);

  async function repeat({ name, everyMs, run }: Job): Promise<void> {
    for (let ms = 0; await pause(ms); ms = everyMs) await logFailure(() => run(stopping), name);
  }

  async function repeatForEachKey(job: KeyedJob): Promise<void> {
    const { name, everyMs, atOnce = Number.POSITIVE_INFINITY } = job;
    const running = new Map<string, Promise<void>>();
    let waiting: string[] = [];

    function startWaiting(): void {
      if (stopping.aborted) return;
      for (const key of waiting.splice(0, atOnce - running.size)) {
        const run = logFailure(() => job.run(key, stopping), name, key).then(() => {
          running.delete(key);
          startWaiting();
        });
        running.set(key, run);
      }
    }

    async function startDue(): Promise<void> {
      waiting = [...new Set(await job.dueKeys())].filter((key) => !running.has(key));
      startWaiting();
    }

    await repeat({ name, everyMs, run: startDue });
    await Promise.all(running.values());
  }

  async function logFailure(work: () => Promise<unknown>, job: string, key?: string): Promise<void> {
    try {
      await work();
    } catch (err) {
      log.error({ err, job, key }, 'A scheduled job failed');
    }
  }

  const loops = jobs.map((job) => (job.dueKeys ? repeatForEachKey(job) : repeat(job)));
  return {
    async stop() {
      controller.abort();
      await Promise.all(loops);
    },
  };
}
