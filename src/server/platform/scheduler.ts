import type { Log } from './log.ts';

export interface Job {
  name: string;
  everyMs: number;
  /**
   * Every replica runs every job, so a job that must happen once claims its work in the database.
   * Long work goes in slices, and returns after the slice in which `stopping` is aborted.
   */
  run(stopping: AbortSignal): Promise<unknown>;
}

export interface Scheduler {
  /** Resolves once the jobs under way have finished. */
  stop(): Promise<void>;
}

/** Runs each job at once, then again a pause after it ends. A failure is logged and stops nothing. */
export function startScheduler(jobs: readonly Job[], log: Log): Scheduler {
  const timers = new Map<Job, NodeJS.Timeout>();
  const running = new Map<Job, Promise<unknown>>();
  const stopping = new AbortController();

  function schedule(job: Job, delayMs: number): void {
    if (stopping.signal.aborted) return;
    const timer = setTimeout(() => running.set(job, runOnce(job)), delayMs);
    timers.set(job, timer);
  }

  async function runOnce(job: Job): Promise<void> {
    try {
      await job.run(stopping.signal);
    } catch (err) {
      log.error({ err, job: job.name }, 'A scheduled job failed');
    }
    schedule(job, job.everyMs);
  }

  for (const job of jobs) schedule(job, 0);

  return {
    async stop() {
      stopping.abort();
      for (const timer of timers.values()) clearTimeout(timer);
      await Promise.all(running.values());
    },
  };
}
