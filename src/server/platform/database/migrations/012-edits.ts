import type { Db } from '../engine.ts';
import { required } from './columns.ts';

export async function createEdits(db: Db): Promise<void> {
  await db.schema
    .createTable('edits')
    .addColumn('kind', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('replaced', 'text', required)
    .addPrimaryKeyConstraint('edits_key', ['kind', 'id', 'version'])
    .execute();

  // No foreign keys: an entry outlives what it is about.
  await db.schema.alterTable('audit').addColumn('articleSeq', 'integer').execute();
  await db.schema.alterTable('audit').addColumn('attachmentId', 'text').execute();
}
