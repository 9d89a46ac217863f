import type { Db } from '../engine.ts';
import { key, required } from './columns.ts';

export async function createReference(db: Db): Promise<void> {
  await db.schema
    .createTable('reference_sets')
    .addColumn('name', 'text', key)
    .addColumn('version', 'text', required)
    .execute();
  await db.schema
    .createTable('reference_pages')
    .addColumn('set', 'text', required)
    .addColumn('page', 'text', required)
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('reference_pages_key', ['set', 'page'])
    .execute();
  await db.schema
    .createTable('exploited_cves')
    .addColumn('cve', 'text', key)
    .addColumn('vendor', 'text', required)
    .addColumn('product', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('description', 'text', required)
    .addColumn('dateAdded', 'text')
    .addColumn('dueDate', 'text')
    .addColumn('ransomware', 'integer', required)
    .execute();
  await db.schema
    .createTable('cvss_scores')
    .addColumn('cve', 'text', key)
    .addColumn('score', 'double precision')
    .addColumn('expiresAt', 'text', required)
    .execute();
}
