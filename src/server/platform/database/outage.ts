import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { codeOf } from '../refusal.ts';
import { SECOND } from '../time.ts';
import type { Db } from './engine.ts';
import { exclusively } from './engine-of.ts';

/** A fault on the server's side. The same request will work once it is over. */
export interface Outage {
  status: 503 | 507;
  code: string;
  message: string;
}

const DISK_FULL: Outage = {
  status: 507,
  code: 'disk-full',
  message:
    "The database's disk is full, so this was not saved. Try again once an admin has freed some space.",
};

const NO_DATABASE: Outage = {
  status: 503,
  code: 'no-database',
  message: 'The database cannot be reached. The server keeps trying, so try again in a moment.',
};

const DISK_FAULT: Outage = {
  status: 507,
  code: 'disk-fault',
  message: "The database's disk cannot be written to: it may be full, over its quota or read-only.",
};

const BUSY: Outage = {
  status: 503,
  code: 'database-busy',
  message: 'Another program is keeping the database locked. Try again in a moment.',
};

/** PostgreSQL's SQLSTATEs and the system's error names. */
const BY_CODE: [RegExp, Outage][] = [
  [/^(53100|ENOSPC|EDQUOT)$/, DISK_FULL],
  [/^55P03$/, BUSY],
  [/^(08...|57P0.|25P03|53300|3D000)$/, NO_DATABASE],
  [/^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/, NO_DATABASE],
];

/** SQLite's driver gives no result code for a statement that returns rows, and pg none for a lost connection. */
const BY_MESSAGE: [RegExp, Outage][] = [
  [/^database or disk is full$/, DISK_FULL],
  [/^(disk I\/O error|attempt to write a readonly database)$|unable to open database file$/, DISK_FAULT],
  [/^database is locked$/, BUSY],
  [
    /^(Connection terminated|timeout exceeded when trying to connect|Client .* is not queryable)/,
    NO_DATABASE,
  ],
  [/^The database's thread has ended/, NO_DATABASE],
];

export function outageOf(error: unknown): Outage | null {
  if (!(error instanceof Error)) return null;
  const found =
    BY_MESSAGE.find(([pattern]) => pattern.test(error.message)) ??
    BY_CODE.find(([pattern]) => pattern.test(codeOf(error)));
  return found?.[1] ?? null;
}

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
