import { timestamp } from '../time.ts';
import type { Db } from './engine.ts';
import { engineOf } from './engine-of.ts';
import { MIGRATIONS } from './migrations/migrations.ts';

/**
 * All or nothing, and safe when several processes start at once, which Kysely's migrator is not on SQLite.
 * `beforeUpgrade` runs only if there is data already, and is told the first migration that it lacks.
 */
export async function migrate(db: Db, beforeUpgrade?: (next: string) => Promise<unknown>): Promise<void> {
  await changeSchema(db, async (trx) => {
    await createMigrationsTable(trx);
    const applied = await appliedMigrations(trx);
    if (isFromNewerVersion(applied)) {
      throw new Error('it was written by a newer version of Watchfloor. Upgrade, then start again.');
    }
    const [next] = Object.keys(MIGRATIONS).filter((name) => !applied.includes(name));
    if (next && applied.length > 0) await beforeUpgrade?.(next);
    await applyMigrations(trx);
  });
}

/** One process at a time. Another waits for as long as it takes. */
export function changeSchema<Result>(db: Db, work: (trx: Db) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    await engineOf(trx).allowLongWork(trx);
    await engineOf(trx).lock(trx, 'migrations');
    return work(trx);
  });
}

export function isFromNewerVersion(applied: readonly string[]): boolean {
  return applied.some((name) => !Object.hasOwn(MIGRATIONS, name));
}

export async function appliedMigrations(db: Db): Promise<string[]> {
  const rows = await db.selectFrom('migrations').select('name').orderBy('name').execute();
  return rows.map((row) => row.name);
}

/** Applies those of `wanted` that are missing. Call it inside `changeSchema`. */
export async function applyMigrations(
  trx: Db,
  wanted: readonly string[] = Object.keys(MIGRATIONS),
): Promise<void> {
  await createMigrationsTable(trx);
  const applied = await appliedMigrations(trx);
  for (const [name, up] of Object.entries(MIGRATIONS)) {
    if (applied.includes(name) || !wanted.includes(name)) continue;
    await up(trx);
    await trx.insertInto('migrations').values({ name, appliedAt: timestamp() }).execute();
  }
}

async function createMigrationsTable(trx: Db): Promise<void> {
  await trx.schema
    .createTable('migrations')
    .ifNotExists()
    .addColumn('name', 'text', (column) => column.primaryKey())
    .addColumn('appliedAt', 'text', (column) => column.notNull())
    .execute();
}
