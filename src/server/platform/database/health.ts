import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { SECOND } from '../time.ts';
import type { Db } from './engine.ts';
import { exclusively } from './engine-of.ts';
import { NO_DATABASE, type Outage, outageOf } from './outage.ts';

const PATIENCE_MS = 3 * SECOND;
const PROBE = 'disk-probe';
const PROBE_BYTES = 2 ** 17;

const unwritable = new WeakSet<Db>();

/** A full disk still answers reads, so the health check must be told of a failed write. */
export function noteFailure(db: Db, error: unknown): void {
  if (outageOf(error)?.status === 507) unwritable.add(db);
}

/** Null when the database answers and, if a write has failed for want of space, takes writes again. */
export function findOutage(db: Db): Promise<Outage | null> {
  const probed = probe(db).then(
    () => null,
    (error: unknown) => outageOf(error) ?? NO_DATABASE,
  );
  return Promise.race([probed, setTimeout(PATIENCE_MS, NO_DATABASE, { ref: false })]);
}

async function probe(db: Db): Promise<void> {
  await db.selectFrom('migrations').select('name').limit(1).execute();
  if (!unwritable.has(db)) return;
  await exclusively(db, PROBE, async (trx) => {
    const value = randomBytes(PROBE_BYTES).toString('hex');
    await trx.insertInto('settings').values({ name: PROBE, value }).execute();
    await trx.deleteFrom('settings').where('name', '=', PROBE).execute();
  });
  unwritable.delete(db);
}
