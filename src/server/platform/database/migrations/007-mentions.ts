import type { Db } from '../engine.ts';
import { ownedBy, required } from './columns.ts';

export async function createMentions(db: Db): Promise<void> {
  await db.schema
    .createTable('mentions')
    .addColumn('articleSeq', 'integer', ownedBy('articles.seq'))
    .addColumn('key', 'text', required)
    .addPrimaryKeyConstraint('mentions_key', ['articleSeq', 'key'])
    .execute();
  await db.schema.createIndex('mentions_by_key').on('mentions').columns(['key', 'articleSeq']).execute();

  await db.schema
    .createTable('mention_scans')
    .addColumn('articleSeq', 'integer', (column) => ownedBy('articles.seq')(column).primaryKey())
    .addColumn('namesVersion', 'text', required)
    .addColumn('actorName', 'text')
    .execute();
}
