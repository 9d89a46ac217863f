import { randomId } from '../ids.ts';
import type { Db } from './engine.ts';
import { defineSetting, type Setting } from './settings.ts';

const MAX_REMEMBERED = 500;

const memories = new WeakMap<Db, Map<string, { stamp: string; value: unknown }>>();

function stampOf(collection: string): Setting<string> {
  return defineSetting(`changed ${collection}`, '');
}

/** Whoever changes a collection calls this in the same transaction, which tells every process to count again. */
export function noteChange(trx: Db, collection: string): Promise<void> {
  return stampOf(collection).write(trx, randomId());
}

/** For totals and the like, which take time in proportion to the collection. Callers must not change the value. */
export async function untilChanged<Value>(
  db: Db,
  collection: string,
  question: unknown,
  compute: () => Promise<Value>,
): Promise<Value> {
  const memory = memories.get(db) ?? new Map();
  memories.set(db, memory);
  const key = JSON.stringify([collection, question]);
  const stamp = await stampOf(collection).read(db);
  const known = memory.get(key);
  if (known?.stamp === stamp) return known.value;

  // The promise is kept, so that requests which arrive together share one count.
  const entry = { stamp, value: compute() };
  if (memory.size >= MAX_REMEMBERED) memory.clear();
  memory.set(key, entry);
  entry.value.catch(() => memory.get(key) === entry && memory.delete(key));
  return entry.value;
}
