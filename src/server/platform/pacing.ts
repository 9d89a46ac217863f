import { setImmediate } from 'node:timers/promises';
import type { Steps } from '#shared/steps.ts';

/** How long work may keep the event loop before requests get a turn. */
const SLICE_MS = 5;

/**
 * Gives the items one by one, and hands the event loop back every few milliseconds. Awaiting alone doesn't do that:
 * SQLite's reads are synchronous. It ends early, without an error, once `stopping` is aborted.
 */
export async function* inSlices<Item>(items: Iterable<Item>, stopping?: AbortSignal): AsyncGenerator<Item> {
  let endsAt = performance.now() + SLICE_MS;
  for (const item of items) {
    if (performance.now() >= endsAt) {
      await setImmediate();
      endsAt = performance.now() + SLICE_MS;
    }
    if (stopping?.aborted) return;
    yield item;
  }
}

/** `inSlices` for work that takes several items at once, such as one SQL statement. */
export function inBatches<Item>(
  items: readonly Item[],
  size: number,
  stopping?: AbortSignal,
): AsyncGenerator<Item[]> {
  function* batches(): Generator<Item[]> {
    for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
  }
  return inSlices(batches(), stopping);
}

/** `inSlices` for work of unknown length: takes the step again for as long as it answers that there is more. */
export async function repeatInSlices(step: () => Promise<boolean>, stopping?: AbortSignal): Promise<void> {
  function* endless(): Generator<undefined> {
    while (true) yield;
  }
  for await (const _ of inSlices(endless(), stopping)) if (!(await step())) return;
}

/** Runs the steps to their end, and hands the event loop back every few milliseconds. */
export async function finishInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const endsAt = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < endsAt);
    await setImmediate();
  }
}

export type InTurn = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Within this process, work that is given the same key runs one piece after another. */
export function createTurns(): InTurn {
  const lastInLine = new Map<string, Promise<unknown>>();
  return async (key, work) => {
    const turn = (lastInLine.get(key) ?? Promise.resolve()).then(work, work);
    lastInLine.set(key, turn);
    try {
      return await turn;
    } finally {
      if (lastInLine.get(key) === turn) lastInLine.delete(key);
    }
  };
}
