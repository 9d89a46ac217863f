import type { Db } from '../engine.ts';
import { required } from './columns.ts';

export async function createMovingIn(db: Db): Promise<void> {
  await db.schema
    .createTable('moved_in')
    .addColumn('collection', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('detail', 'text', required)
    .addPrimaryKeyConstraint('moved_in_key', ['collection', 'id'])
    .execute();
}
