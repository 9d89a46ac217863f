import type { Db, SearchTable } from '../engine.ts';
import { engineOf } from '../engine-of.ts';
import { ownedBy, required } from './columns.ts';

export async function createSearchTable(db: Db, table: SearchTable, owner: string): Promise<void> {
  await db.schema
    .createTable(table)
    .addColumn('seq', 'integer', (column) => ownedBy(owner)(column).primaryKey())
    .addColumn('text', 'text', required)
    .execute();
  await engineOf(db).createSubstringIndex(db, table);
}
