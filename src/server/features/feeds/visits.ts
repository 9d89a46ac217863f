import type { Db } from '#server/platform/database/engine.ts';
import { timestamp } from '#server/platform/time.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';

/** Answers with the time of the visit before. It is kept on the server, so it follows the user between devices. */
export async function recordVisit(
  db: Db,
  userId: string,
  collection: FeedCollection,
): Promise<string | null> {
  const previous = await db
    .selectFrom('feed_visits')
    .select('visitedAt')
    .where('userId', '=', userId)
    .where('collection', '=', collection)
    .executeTakeFirst();
  const visitedAt = timestamp();
  await db
    .insertInto('feed_visits')
    .values({ userId, collection, visitedAt })
    .onConflict((conflict) => conflict.columns(['userId', 'collection']).doUpdateSet({ visitedAt }))
    .execute();
  return previous?.visitedAt ?? null;
}
