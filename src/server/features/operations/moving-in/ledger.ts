import type { Db } from '#server/platform/database/engine.ts';

/** What has come from Firebase, by id. An entry outlives its document, so what was deleted here stays deleted. */
export async function findMoved(db: Db, collection: string, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('moved_in')
    .select(['id', 'detail'])
    .where('collection', '=', collection)
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ id, detail }) => [id, detail]));
}

export async function noteMoved(trx: Db, collection: string, id: string, detail = ''): Promise<void> {
  await trx
    .insertInto('moved_in')
    .values({ collection, id, detail })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
