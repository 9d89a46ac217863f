import type { Db } from '#server/platform/database/engine.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { FollowUp } from '#server/sources/source-kind.ts';

export async function markFinished(db: Db, sourceId: string, id: string): Promise<void> {
  await db
    .insertInto('finished_follow_ups')
    .values({ sourceId, id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Also forgets the finished ones that are no longer wanted, or the record would grow without end. */
export async function unfinished(db: Db, sourceId: string, wanted: FollowUp[]): Promise<FollowUp[]> {
  const rows = await db
    .selectFrom('finished_follow_ups')
    .select('id')
    .where('sourceId', '=', sourceId)
    .execute();
  const unwanted = new Set(rows.map(({ id }) => id));
  const pending = wanted.filter(({ id }) => !unwanted.delete(id));
  for await (const ids of inBatches([...unwanted], 500)) {
    await db
      .deleteFrom('finished_follow_ups')
      .where('sourceId', '=', sourceId)
      .where('id', 'in', ids)
      .execute();
  }
  return pending;
}
