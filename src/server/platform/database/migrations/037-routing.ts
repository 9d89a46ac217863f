import type { Db } from '../engine.ts';
import { key, ownedBy, required } from './columns.ts';

export async function createRouting(db: Db): Promise<void> {
  await db.schema.alterTable('channels').addColumn('alertFilter', 'text').execute();
  await db.schema.alterTable('deliveries').addColumn('address', 'text').execute();

  await db.schema
    .createTable('escalation_chains')
    .addColumn('id', 'text', key)
    .addColumn('savedAt', 'text', required)
    .addColumn('data', 'text', required)
    .execute();

  await db.schema
    .createTable('escalations')
    .addColumn('alertId', 'text', ownedBy('alerts.id'))
    .addColumn('raisedAt', 'text', required)
    .addColumn('addressee', 'text', required)
    .addColumn('at', 'text', required)
    .addPrimaryKeyConstraint('escalations_key', ['alertId', 'raisedAt', 'addressee'])
    .execute();
}
