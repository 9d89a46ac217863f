import { LRUCache } from 'lru-cache';
import { randomId } from '../ids.ts';
import type { Db } from './engine.ts';
import { defineSetting, type Setting } from './settings.ts';

type Memory = LRUCache<string, { stamp: string; value: Promise<unknown> }>;

const MAX_REMEMBERED = 500;

/** A transaction has its own, so nothing that it has not committed reaches another reader. */
const memories = new WeakMap<Db, Memory>();

function stampOf(collection: string): Setting<string> {
  return defineSetting(`changed ${collection}`, '');
}

/** A store's write functions call this in their transaction. Every process then forgets what it knew of the collection. */
export function noteChange(trx: Db, collection: string): Promise<void> {
  return stampOf(collection).write(trx, randomId());
}

/** For answers that take time in proportion to the collection, such as a filtered total. The value is shared: don't change it. */
export async function untilChanged<Value>(
  db: Db,
  collection: string,
  question: unknown,
  compute: () => Promise<Value>,
): Promise<Value> {
  const memory: Memory = memories.get(db) ?? new LRUCache({ max: MAX_REMEMBERED });
  memories.set(db, memory);
  const key = JSON.stringify([collection, question]);
  // The stamp is read first, so a value is never older than its stamp, whatever commits in between.
  const stamp = await stampOf(collection).read(db);
  const known = memory.get(key);
  if (known?.stamp === stamp) return known.value as Promise<Value>;

  // The promise is kept, so that requests which arrive together share one count.
  const entry = { stamp, value: compute() };
  memory.set(key, entry);
  entry.value.catch(() => memory.peek(key) === entry && memory.delete(key));
  return entry.value;
}
