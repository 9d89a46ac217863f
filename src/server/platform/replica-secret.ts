import { createHmac } from 'node:crypto';
import { sql } from 'kysely';
import { exclusively } from './db.ts';
import type { Platform } from './platform.ts';

/** Arbitrary: it sets these advisory locks apart from all others. */
const LOCK_CLASS = 0x5746;

/**
 * Fails if a running replica has another secret: the two would refuse each other's sign-ins and credentials.
 * Each shows its secret's fingerprint as a PostgreSQL lock, which ends with its connection. So nothing is stored, and
 * a restore or a change of secret is never refused. Call it every few seconds, since the pool closes idle connections.
 */
export async function agreeOnSecret({ config, db, secret }: Platform): Promise<void> {
  if (!config.databaseUrl) return;
  const fingerprint = createHmac('sha256', secret()).update('replica').digest().readUInt32BE() >>> 1;

  await exclusively(db, 'replica secret', async (trx) => {
    const { rows: others } = await sql`
      select 1 from pg_locks join pg_database on pg_database.oid = pg_locks.database
      where datname = current_database() and locktype = 'advisory' and objsubid = 2
        and classid = ${LOCK_CLASS} and objid <> ${fingerprint}`.execute(trx);
    if (others.length > 0) {
      const ours = config.secret ? 'a different WATCHFLOOR_SECRET' : `its own, in ${config.dataFolder}`;
      throw new Error(
        `Another replica is running on this database with another secret: this one has ${ours}. ` +
          'Give every replica the same WATCHFLOOR_SECRET. If the first had none, use the file "secret" in its data folder.',
      );
    }
    await sql`select pg_advisory_lock_shared(${LOCK_CLASS}::int, ${fingerprint}::int)`.execute(trx);
  });
}
