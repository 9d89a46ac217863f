import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { key, ownedByAny, required } from './columns.ts';

export async function createWatchlist(db: Db): Promise<void> {
  await db.schema
    .createTable('watches')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('collection', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('identity', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('unmatched', 'text')
    .addColumn('data', 'text', required)
    .addUniqueConstraint('watches_by_id', ['collection', 'id'])
    .execute();
  await db.schema
    .createIndex('watches_by_identity')
    .on('watches')
    .columns(['collection', 'identity'])
    .execute();
  await db.schema.createIndex('watches_by_name').on('watches').columns(['collection', 'name']).execute();
  await db.schema.createIndex('watches_unmatched').on('watches').column('unmatched').execute();

  await db.schema
    .createTable('alerts')
    .addColumn('id', 'text', key)
    .addColumn('watchSeq', 'integer', ownedByAny('watches.seq'))
    .addColumn('watchId', 'text', required)
    .addColumn('watchCollection', 'text', required)
    .addColumn('collection', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('quiet', 'integer', required)
    .addColumn('level', 'text', required)
    .addColumn('confidence', 'text', required)
    .addColumn('assignee', 'text', required)
    .addColumn('urgency', 'integer', required)
    .addColumn('date', 'text', required)
    .addColumn('raisedAt', 'text', required)
    .addColumn('unannouncedAt', 'text')
    .addColumn('text', 'text', required)
    .addColumn('data', 'text', required)
    .execute();
  const indexes = {
    by_urgency: ['urgency', 'date', 'id'],
    by_status: ['status', 'quiet', 'collection'],
    by_collection: ['collection'],
    by_watch: ['watchSeq'],
    unannounced: ['unannouncedAt'],
  };
  for (const [name, columns] of Object.entries(indexes)) {
    await db.schema.createIndex(`alerts_${name}`).on('alerts').columns(columns).execute();
  }
}
