import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { key, ownedBy, required } from './columns.ts';

export async function createFeeds(db: Db): Promise<void> {
  await db.schema
    .createTable('feed_items')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('collection', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('date', 'text', required)
    .addColumn('day', 'text', required)
    .addColumn('source', 'text', required)
    .addColumn('group', 'text', required)
    .addColumn('category', 'text', required)
    .addColumn('latitude', 'double precision')
    .addColumn('longitude', 'double precision')
    .addColumn('arrivedAt', 'text', required)
    .addColumn('data', 'text', required)
    .addUniqueConstraint('feed_items_by_id', ['collection', 'id'])
    .execute();
  for (const filters of [[], ['source'], ['group'], ['day']]) {
    await db.schema
      .createIndex(['feed_items_newest', ...filters].join('_by_'))
      .on('feed_items')
      .columns(['collection', ...filters, 'date desc', 'seq'])
      .execute();
  }

  await db.schema
    .createTable('sources')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('url', 'text', required)
    .addColumn('collection', 'text', required)
    .addColumn('createdAt', 'text', required)
    .addColumn('nextRunAt', 'text', required)
    .addColumn('leasedUntil', 'text')
    .addColumn('lastStatus', 'text')
    .addColumn('lastSuccessAt', 'text')
    .addColumn('lastError', 'text')
    .execute();

  await db.schema
    .createTable('listings')
    .addColumn('sourceId', 'text', ownedBy('sources.id'))
    .addColumn('key', 'text', required)
    .addColumn('itemSeq', 'integer', (column) => column.references('feed_items.seq').onDelete('set null'))
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('listings_key', ['key', 'sourceId'])
    .execute();
  await db.schema.createIndex('listings_by_item').on('listings').column('itemSeq').execute();

  await db.schema
    .createTable('finished_follow_ups')
    .addColumn('sourceId', 'text', ownedBy('sources.id'))
    .addColumn('id', 'text', required)
    .addPrimaryKeyConstraint('finished_follow_ups_key', ['sourceId', 'id'])
    .execute();
}
