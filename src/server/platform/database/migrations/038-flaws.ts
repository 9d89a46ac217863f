import type { Db } from '../engine.ts';
import { key, required } from './columns.ts';

export async function createFlaws(db: Db): Promise<void> {
  await db.schema
    .createTable('alert_flaws')
    .addColumn('cve', 'text', key)
    .addColumn('state', 'text')
    .addColumn('stateAt', 'text')
    .addColumn('stateBy', 'text')
    .addColumn('owner', 'text')
    .addColumn('dueDate', 'text')
    .addColumn('note', 'text', required)
    .execute();
}
