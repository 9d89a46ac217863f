import { setImmediate } from 'node:timers/promises';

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

/** SQLite is synchronous, so long work must hand the event loop back between batches or requests stall. */
export async function* inBatches<Item>(items: readonly Item[], size: number): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await setImmediate();
    yield items.slice(start, start + size);
  }
}
