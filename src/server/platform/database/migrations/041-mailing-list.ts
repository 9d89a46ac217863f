import type { Db } from '../engine.ts';
import { key, required } from './columns.ts';

export async function createMailingList(db: Db): Promise<void> {
  await db.schema
    .createTable('mailing_list')
    .addColumn('id', 'text', key)
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('addedAt', 'text', required)
    .addColumn('addedBy', 'text', required)
    .execute();
  await db.schema.createIndex('deliveries_by_address').on('deliveries').column('address').execute();
}
