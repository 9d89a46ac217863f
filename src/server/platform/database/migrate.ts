import { timestamp } from '../time.ts';
import type { Db } from './engine.ts';
import { exclusively } from './engine-of.ts';
import { MIGRATIONS } from './migrations/migrations.ts';

/** All or nothing, and safe when several processes start at once, which Kysely's migrator is not on SQLite. */
export async function migrate(db: Db): Promise<void> {
  await exclusively(db, 'migrations', async (trx) => {
    await trx.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('appliedAt', 'text', (column) => column.notNull())
      .execute();

    const applied = (await trx.selectFrom('migrations').select('name').execute()).map((row) => row.name);
    if (applied.some((name) => !(name in MIGRATIONS))) {
      throw new Error('it was written by a newer version of Watchfloor. Upgrade, then start again.');
    }

    for (const [name, up] of Object.entries(MIGRATIONS)) {
      if (applied.includes(name)) continue;
      await up(trx);
      await trx.insertInto('migrations').values({ name, appliedAt: timestamp() }).execute();
    }
  });
}
