import type { Db } from '../engine.ts';
import { key, ownedBy, ownedByAny, required } from './columns.ts';

export async function createDelivery(db: Db): Promise<void> {
  await db.schema
    .createTable('channels')
    .addColumn('id', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('ceiling', 'text', required)
    .addColumn('enabled', 'integer', required)
    .addColumn('credentials', 'text')
    .execute();
  await db
    .insertInto('channels')
    .values({ id: 'email', kind: 'email', name: 'Email', ceiling: 'GREEN', enabled: 1 })
    .execute();

  await db.schema
    .createTable('notification_preferences')
    .addColumn('userId', 'text', (column) => ownedBy('users.id')(column).primaryKey())
    .addColumn('briefDueAt', 'text')
    .addColumn('briefedAt', 'text')
    .addColumn('data', 'text', required)
    .execute();

  await db.schema
    .createTable('publications')
    .addColumn('articleSeq', 'integer', (column) => ownedBy('articles.seq')(column).primaryKey())
    .addColumn('unannouncedAt', 'text')
    .execute();
  await db.schema
    .createIndex('publications_unannounced')
    .on('publications')
    .column('unannouncedAt')
    .execute();
  await db
    .insertInto('publications')
    .columns(['articleSeq'])
    .expression(db.selectFrom('articles').select('seq').where('draft', '=', 0))
    .execute();

  await db.schema
    .createTable('deliveries')
    .addColumn('id', 'text', key)
    .addColumn('channelId', 'text', ownedBy('channels.id'))
    .addColumn('userId', 'text', ownedByAny('users.id'))
    .addColumn('topic', 'text', required)
    .addColumn('contents', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('attempts', 'integer', required)
    .addColumn('dueAt', 'text')
    .addColumn('createdAt', 'text', required)
    .addColumn('attemptedAt', 'text')
    .addColumn('outcome', 'text', required)
    .execute();
  for (const column of ['dueAt', 'createdAt', 'userId']) {
    await db.schema.createIndex(`deliveries_by_${column}`).on('deliveries').column(column).execute();
  }
}
