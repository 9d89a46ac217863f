import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { ownedBy, required } from './columns.ts';
import { createSearchTable } from './search-table.ts';

export async function createArticles(db: Db): Promise<void> {
  await db.schema
    .createTable('articles')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('collection', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('subSection', 'text', required)
    .addColumn('draft', 'integer', required)
    .addColumn('tlp', 'text', required)
    .addColumn('createdAt', 'text', required)
    .addColumn('deletedAt', 'text')
    .addColumn('data', 'text', required)
    .addUniqueConstraint('articles_by_id', ['collection', 'id'])
    .execute();
  await db.schema
    .createIndex('articles_newest')
    .on('articles')
    .columns(['collection', 'deletedAt', 'createdAt', 'seq', 'subSection', 'draft'])
    .execute();

  await db.schema
    .createTable('article_tags')
    .addColumn('articleSeq', 'integer', ownedBy('articles.seq'))
    .addColumn('tag', 'text', required)
    .addPrimaryKeyConstraint('article_tags_key', ['articleSeq', 'tag'])
    .execute();

  await db.schema
    .createTable('article_revisions')
    .addColumn('articleSeq', 'integer', ownedBy('articles.seq'))
    .addColumn('version', 'integer', required)
    .addColumn('savedBy', 'text', required)
    .addColumn('savedAt', 'text', required)
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('article_revisions_key', ['articleSeq', 'version'])
    .execute();

  await db.schema
    .createTable('article_heads')
    .addColumn('seq', 'integer', (column) => ownedBy('articles.seq')(column).primaryKey())
    .addColumn('collection', 'text', required)
    .addColumn('draft', 'integer', required)
    .addColumn('tlp', 'text', required)
    .addColumn('createdAt', 'text', required)
    .addColumn('title', 'text', required)
    .execute();

  await createSearchTable(db, 'article_search', 'articles.seq');
}
