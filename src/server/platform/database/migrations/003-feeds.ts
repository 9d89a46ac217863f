import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { key, ownedBy, required } from './columns.ts';
import { createSearchTable } from './search-table.ts';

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
    .addColumn('country', 'text', required)
    .addColumn('level', 'text', required)
    .addColumn('ended', 'integer', required)
    .addColumn('unverified', 'integer', required)
    .addColumn('endsAt', 'text')
    .addColumn('arrivedAt', 'text', required)
    .addColumn('kept', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('orphanedAt', 'text')
    .addColumn('data', 'text', required)
    .addUniqueConstraint('feed_items_by_id', ['collection', 'id'])
    .execute();
  for (const filters of [[], ['source'], ['group'], ['day'], ['country']]) {
    await db.schema
      .createIndex(['feed_items_newest', ...filters].join('_by_'))
      .on('feed_items')
      .columns(['collection', ...filters, 'date desc', 'seq'])
      .execute();
  }
  await db.schema
    .createIndex('feed_items_by_arrival')
    .on('feed_items')
    .columns(['collection', 'seq'])
    .execute();
  for (const column of ['endsAt', 'orphanedAt']) {
    await db.schema
      .createIndex(`feed_items_by_${column}`)
      .on('feed_items')
      .column(column)
      .where(column, 'is not', null)
      .execute();
  }

  await createSearchTable(db, 'feed_search', 'feed_items.seq');

  await db.schema
    .createTable('feed_visits')
    .addColumn('userId', 'text', ownedBy('users.id'))
    .addColumn('collection', 'text', required)
    .addColumn('visitedAt', 'text', required)
    .addPrimaryKeyConstraint('feed_visits_key', ['userId', 'collection'])
    .execute();

  await createSources(db);
}

async function createSources(db: Db): Promise<void> {
  await db.schema
    .createTable('sources')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('url', 'text')
    .addColumn('collection', 'text', required)
    .addColumn('intervalMinutes', 'integer')
    .addColumn('paused', 'integer', required)
    .addColumn('createdAt', 'text', required)
    .addColumn('nextRunAt', 'text', required)
    .addColumn('leasedUntil', 'text')
    .addColumn('etag', 'text')
    .addColumn('lastModified', 'text')
    .addColumn('failures', 'integer', required)
    .addColumn('lastOutcome', 'text')
    .addColumn('lastSuccessAt', 'text')
    .addColumn('lastChangeAt', 'text')
    .addColumn('lastError', 'text')
    .execute();

  await db.schema
    .createTable('source_runs')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('sourceId', 'text', ownedBy('sources.id'))
    .addColumn('data', 'text', required)
    .execute();

  await db.schema
    .createTable('listings')
    .addColumn('sourceId', 'text', ownedBy('sources.id'))
    .addColumn('key', 'text', required)
    .addColumn('itemSeq', 'integer', (column) => column.references('feed_items.seq').onDelete('set null'))
    .addColumn('part', 'text')
    .addColumn('listedAt', 'text', required)
    .addColumn('changedAt', 'text', required)
    .addColumn('data', 'text')
    .addPrimaryKeyConstraint('listings_key', ['key', 'sourceId'])
    .execute();
  await db.schema.createIndex('listings_by_item').on('listings').column('itemSeq').execute();
  await db.schema.createIndex('listings_by_age').on('listings').columns(['sourceId', 'listedAt']).execute();

  await db.schema
    .createTable('finished_follow_ups')
    .addColumn('sourceId', 'text', ownedBy('sources.id'))
    .addColumn('id', 'text', required)
    .addPrimaryKeyConstraint('finished_follow_ups_key', ['sourceId', 'id'])
    .execute();
}
