import { sql } from 'kysely';
import type { Db } from '../engine.ts';

/** The rules now find matches that they missed. The mark has each watch matched against history, which notifies nobody. */
export async function matchWatchesAgain(db: Db): Promise<void> {
  await db
    .updateTable('watches')
    .set({ unmatched: sql`'upgraded ' || seq` })
    .where('unmatched', 'is', null)
    .execute();
}
