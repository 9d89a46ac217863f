import type { Db } from '../engine.ts';
import { key, required } from './columns.ts';

export async function createBriefIssues(db: Db): Promise<void> {
  await db.schema
    .createTable('brief_issues')
    .addColumn('number', 'integer', key)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('tlp', 'text', required)
    .addColumn('issuerId', 'text', required)
    .addColumn('data', 'text')
    .execute();
}
