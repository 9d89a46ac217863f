import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { applyMigrations } from '../migrate.ts';
import type { Header, Heading, Row } from './format.ts';
import { readEntries } from './read-backup.ts';

/** Both databases take some 32,000 values in a statement. */
const BATCH = { values: 5000, length: 2 ** 22 };

/** One table's rows. They are inserted as soon as there are enough, so that two large rows are never in memory. */
interface Batch {
  add(row: Row): Promise<void>;
  flush(): Promise<void>;
}

/**
 * Builds the tables as they were when the backup was made, fills them, and migrates them from there.
 * Returns the tables that it skipped, which another program had put in the same database.
 */
export async function loadBackup(trx: Db, path: string, { migrations }: Header): Promise<string[]> {
  await applyMigrations(trx, migrations);
  const ours = new Set((await engineOf(trx).tables(trx)).map(({ name }) => name));
  const foreign: string[] = [];

  let batch: Batch | undefined;
  for await (const entry of readEntries(path)) {
    if (Array.isArray(entry)) {
      await batch?.add(entry);
      continue;
    }
    await batch?.flush();
    batch = ours.has(entry.table) ? await beginTable(trx, entry) : undefined;
    if (!batch) foreign.push(entry.table);
  }
  await batch?.flush();
  await applyMigrations(trx);
  return foreign;
}

async function beginTable(trx: Db, heading: Heading): Promise<Batch> {
  const { table, lastSerial } = heading;
  // The backup has its own copy of rows that a migration inserts. An append-only table refuses a delete even when it is empty.
  const seeded = await sql`select 1 from ${sql.table(table)} limit 1`.execute(trx);
  if (seeded.rows.length > 0) await sql`delete from ${sql.table(table)}`.execute(trx);
  if (lastSerial) await engineOf(trx).setLastSerial(trx, table, lastSerial);
  return createBatch(trx, heading);
}

function createBatch(trx: Db, heading: Heading): Batch {
  let rows: Row[] = [];
  let length = 0;

  async function flush(): Promise<void> {
    if (rows.length > 0) await insertRows(trx, heading, rows);
    rows = [];
    length = 0;
  }

  async function add(row: Row): Promise<void> {
    rows.push(row);
    for (const value of row) length += typeof value === 'number' ? 0 : (value?.length ?? 0);
    if (rows.length * row.length >= BATCH.values || length >= BATCH.length) await flush();
  }
  return { add, flush };
}

async function insertRows(trx: Db, { table, columns }: Heading, rows: Row[]): Promise<void> {
  const names = sql.join(columns.map((column) => sql.id(column)));
  const values = sql.join(rows.map((row) => sql`(${sql.join(row)})`));
  await sql`insert into ${sql.table(table)} (${names}) values ${values}`.execute(trx);
}
