import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { applyMigrations } from '../migrate.ts';
import type { Header, Heading, Row } from './format.ts';
import { readEntries } from './read-backup.ts';

/** Both databases take some 32,000 values in a statement. */
const BATCH = { values: 5000, length: 2 ** 22 };

/**
 * Builds the tables as they were when the backup was made, fills them, and migrates them from there.
 * Answers the tables that it passed over, which someone else had put in the same database.
 */
export async function loadBackup(trx: Db, path: string, { migrations }: Header): Promise<string[]> {
  await applyMigrations(trx, migrations);
  const ours = new Set((await engineOf(trx).tables(trx)).map(({ name }) => name));
  const foreign: string[] = [];

  for await (const { heading, rows } of inBatches(readEntries(path))) {
    if (rows.length > 0) {
      if (ours.has(heading.table)) await insertRows(trx, heading, rows);
    } else if (ours.has(heading.table)) await prepareTable(trx, heading);
    else foreign.push(heading.table);
  }
  await applyMigrations(trx);
  return foreign;
}

/** Each table opens with a batch of no rows. */
async function* inBatches(
  entries: AsyncIterable<Heading | Row>,
): AsyncGenerator<{ heading: Heading; rows: Row[] }> {
  let heading: Heading | undefined;
  let rows: Row[] = [];
  let length = 0;
  for await (const entry of entries) {
    const isRow = Array.isArray(entry);
    const hasRoom = isRow && rows.length * entry.length < BATCH.values && length < BATCH.length;
    if (heading && rows.length > 0 && !hasRoom) {
      yield { heading, rows };
      rows = [];
      length = 0;
    }
    if (isRow) {
      rows.push(entry);
      for (const value of entry) length += typeof value === 'number' ? 0 : (value?.length ?? 0);
    } else {
      heading = entry;
      yield { heading, rows: [] };
    }
  }
  if (heading && rows.length > 0) yield { heading, rows };
}

async function prepareTable(trx: Db, { table, lastSerial }: Heading): Promise<void> {
  // The backup has its own copy of rows that a migration inserts. An append-only table refuses even an idle delete.
  const seeded = await sql`select 1 from ${sql.table(table)} limit 1`.execute(trx);
  if (seeded.rows.length > 0) await sql`delete from ${sql.table(table)}`.execute(trx);
  if (lastSerial) await engineOf(trx).setLastSerial(trx, table, lastSerial);
}

async function insertRows(trx: Db, { table, columns }: Heading, rows: Row[]): Promise<void> {
  const names = sql.join(columns.map((column) => sql.id(column)));
  const values = sql.join(rows.map((row) => sql`(${sql.join(row)})`));
  await sql`insert into ${sql.table(table)} (${names}) values ${values}`.execute(trx);
}
