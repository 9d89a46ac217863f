import type { Db } from '../engine.ts';
import { key, ownedBy, required } from './columns.ts';

export async function createExclusions(db: Db): Promise<void> {
  await db.schema
    .createTable('exclusions')
    .addColumn('id', 'text', key)
    .addColumn('watchSeq', 'integer', ownedBy('watches.seq'))
    .addColumn('kind', 'text', required)
    .addColumn('text', 'text', required)
    .addColumn('at', 'text', required)
    .addColumn('by', 'text', required)
    .execute();
  await db.schema.createIndex('exclusions_by_watch').on('exclusions').column('watchSeq').execute();
}
