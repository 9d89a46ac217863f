import type { Db } from '../engine.ts';
import { key, ownedBy, required } from './columns.ts';

export async function createTripBriefs(db: Db): Promise<void> {
  await db.schema
    .createTable('trip_briefs')
    .addColumn('id', 'text', key)
    .addColumn('tripId', 'text', required)
    .addColumn('number', 'integer', required)
    .addColumn('name', 'text', required)
    .addColumn('issuedAt', 'text', required)
    .addColumn('issuedBy', 'text', required)
    .addColumn('approvedBy', 'text', required)
    .addColumn('conditions', 'text', required)
    .addColumn('tlp', 'text', required)
    .addColumn('data', 'text', required)
    .addUniqueConstraint('trip_briefs_by_trip', ['tripId', 'number'])
    .execute();

  await db.schema
    .createTable('trip_brief_articles')
    .addColumn('briefId', 'text', ownedBy('trip_briefs.id'))
    .addColumn('position', 'integer', required)
    .addColumn('articleSeq', 'integer', ownedBy('articles.seq'))
    .addColumn('frozen', 'text', required)
    .addPrimaryKeyConstraint('trip_brief_articles_key', ['briefId', 'position'])
    .execute();
  await db.schema
    .createIndex('trip_brief_articles_by_article')
    .on('trip_brief_articles')
    .column('articleSeq')
    .execute();

  await db.schema
    .alterTable('advice')
    .addColumn('reasons', 'text', (column) => column.notNull().defaultTo('[]'))
    .execute();
  // The reasons are in replies that were read already, so the next run asks for them again.
  const kinds = ['govuk', 'us-state', 'canada', 'australia'];
  await db
    .updateTable('sources')
    .set({ etag: null, lastModified: null })
    .where('kind', 'in', kinds)
    .execute();
  await db
    .deleteFrom('finished_follow_ups')
    .where('sourceId', 'in', db.selectFrom('sources').select('id').where('kind', '=', 'govuk'))
    .execute();
}
