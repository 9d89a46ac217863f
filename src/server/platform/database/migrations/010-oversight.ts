import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { key, ownedBy, required } from './columns.ts';

export async function createOversight(db: Db): Promise<void> {
  await db.schema
    .createTable('api_tokens')
    .addColumn('id', 'text', key)
    .addColumn('userId', 'text', ownedBy('users.id'))
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('name', 'text', required)
    .addColumn('access', 'text', required)
    .addColumn('tlp', 'text', required)
    .addColumn('createdAt', 'text', required)
    .addColumn('expiresAt', 'text', required)
    .addColumn('lastUsedAt', 'text')
    .execute();

  await db.schema
    .createTable('audit')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('at', 'text', required)
    .addColumn('who', 'text', required)
    .addColumn('address', 'text', required)
    .addColumn('area', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('target', 'text', required)
    .execute();
  await engineOf(db).makeAppendOnly(db, 'audit');

  await db.schema
    .createTable('request_counts')
    .addColumn('userId', 'text', (column) => ownedBy('users.id')(column).primaryKey())
    .addColumn('minute', 'text', required)
    .addColumn('count', 'integer', required)
    .execute();
}
