import { sql } from 'kysely';
import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { ownedBy, required } from './columns.ts';

export async function reviseArticles(db: Db): Promise<void> {
  await db.schema
    .createTable('revision_texts')
    .addColumn('articleSeq', 'integer', ownedBy('articles.seq'))
    .addColumn('digest', 'text', required)
    .addColumn('json', 'text', required)
    .addPrimaryKeyConstraint('revision_texts_key', ['articleSeq', 'digest'])
    .execute();

  await db.schema.alterTable('unsaved_texts').addColumn('savedAt', 'text').execute();
  await sql`update unsaved_texts set "savedAt" = ${engineOf(db).jsonField('data', 'savedAt')}`.execute(db);

  // With the marking in the index, a token's total is counted without reading the documents.
  await db.schema.dropIndex('articles_newest').execute();
  await db.schema
    .createIndex('articles_newest')
    .on('articles')
    .columns(['collection', 'deletedAt', 'createdAt', 'seq', 'subSection', 'draft', 'tlp'])
    .execute();
  // A total by tag then looks the tags up in the order that they are stored, which is twice as fast.
  await db.schema
    .createIndex('articles_counted')
    .on('articles')
    .columns(['collection', 'deletedAt', 'seq', 'subSection', 'draft', 'tlp'])
    .execute();

  // Every article gets a scan, so that this index alone finds those that must be read again.
  await sql`insert into mention_scans ("articleSeq", "namesVersion")
    select seq, '' from articles where not exists (select 1 from mention_scans where "articleSeq" = seq)`.execute(
    db,
  );
  await db.schema.createIndex('mention_scans_by_names').on('mention_scans').column('namesVersion').execute();
}
