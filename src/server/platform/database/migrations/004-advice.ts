import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { required } from './columns.ts';

export async function createAdvice(db: Db): Promise<void> {
  await db.schema
    .createTable('advice')
    .addColumn('country', 'text', required)
    .addColumn('government', 'text', required)
    .addColumn('area', 'text', required)
    .addColumn('level', 'integer', required)
    .addColumn('wording', 'text', required)
    .addColumn('regional', 'integer', required)
    .addColumn('updatedAt', 'text')
    .addColumn('link', 'text')
    .addColumn('item', 'text', required)
    .addPrimaryKeyConstraint('advice_key', ['country', 'government', 'area'])
    .execute();

  await db.schema
    .createTable('advice_changes')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('country', 'text', required)
    .addColumn('government', 'text', required)
    .addColumn('area', 'text', required)
    .addColumn('from', 'integer', required)
    .addColumn('to', 'integer', required)
    .addColumn('fromWording', 'text', required)
    .addColumn('toWording', 'text', required)
    .addColumn('changedAt', 'text', required)
    .addColumn('link', 'text')
    .execute();
  await db.schema
    .createIndex('advice_changes_by_country')
    .on('advice_changes')
    .columns(['country', 'changedAt'])
    .execute();
}
