import type { Db } from '../engine.ts';
import { key, ownedBy, ownedByAny, required } from './columns.ts';

export async function createWriting(db: Db): Promise<void> {
  await db.schema
    .createTable('unsaved_texts')
    .addColumn('userId', 'text', ownedBy('users.id'))
    .addColumn('id', 'text', required)
    .addColumn('articleSeq', 'integer', ownedByAny('articles.seq'))
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('unsaved_texts_key', ['userId', 'id'])
    .execute();

  await db.schema
    .createTable('attachments')
    .addColumn('id', 'text', key)
    .addColumn('articleSeq', 'integer', ownedByAny('articles.seq'))
    .addColumn('uploadedBy', 'text', required)
    .addColumn('uploadedAt', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('type', 'text', required)
    // SQLite takes any name for a type, and stores bytes as they are.
    .addColumn('content', 'bytea', required)
    .execute();
  await db.schema.createIndex('attachments_by_article').on('attachments').column('articleSeq').execute();
}
