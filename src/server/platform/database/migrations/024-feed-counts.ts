import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { required } from './columns.ts';

export async function countFeeds(db: Db): Promise<void> {
  await db.schema
    .createTable('feed_counts')
    .addColumn('collection', 'text', required)
    .addColumn('field', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('count', 'integer', required)
    .addPrimaryKeyConstraint('feed_counts_key', ['collection', 'field', 'value'])
    .execute();
  for (const field of ['source', 'group', 'day']) {
    await sql`
      insert into feed_counts (collection, field, value, count)
      select collection, ${sql.lit(field)}, ${sql.ref(field)}, count(*) from feed_items
      group by collection, ${sql.ref(field)}
    `.execute(db);
  }

  await db.schema
    .alterTable('sources')
    .addColumn('expiring', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
}
