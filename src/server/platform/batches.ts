import { setImmediate } from 'node:timers/promises';

/** SQLite is synchronous, so long work must hand the event loop back between batches or requests stall. */
export async function* inBatches<Item>(items: readonly Item[], size: number): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await setImmediate();
    yield items.slice(start, start + size);
  }
}
