import type { Db } from '../engine.ts';
import { engineOf } from '../engine-of.ts';

export async function logWatchChanges(db: Db): Promise<void> {
  await db.schema
    .createTable('watch_changes')
    .addColumn('seq', 'integer', engineOf(db).serialKey)
    .addColumn('watchSeq', 'integer', (column) => column.notNull().unique())
    .execute();
  await db
    .insertInto('watch_changes')
    .columns(['watchSeq'])
    .expression(db.selectFrom('watches').select('seq').orderBy('seq'))
    .execute();
}
