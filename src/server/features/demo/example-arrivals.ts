import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';

/** The examples are all stored at once. This spreads them over the briefs, as if each had come on its own date. */
export async function spreadExampleArrivals(db: Db): Promise<void> {
  const itemDate = sql<string>`(select date from feed_items where seq = "itemSeq")`;
  const articleDate = sql<string>`(select "createdAt" from articles where cast(seq as text) = key)`;
  await db
    .updateTable('arrivals')
    .set({ at: itemDate })
    .where(itemDate, '>', '')
    .where('at', '>', itemDate)
    .execute();
  await db
    .updateTable('arrivals')
    .set({ at: articleDate, kind: 'arrived' })
    .where('stream', '=', 'articles')
    .execute();
}
