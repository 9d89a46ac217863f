import { exclusively } from '#server/platform/database/engine-of.ts';
import { timestamp } from '#server/platform/time.ts';
import { type Feeds, findItem, finishWrites, writeItem } from './store.ts';

/** An alert that states its own end has ended at that time, whether or not its source says so again. */
export async function endLapsedEvents(feeds: Feeds): Promise<void> {
  const { db } = feeds;
  const lapsed = await db
    .selectFrom('feed_items')
    .select('id')
    .where('endsAt', '<=', timestamp())
    .limit(200)
    .execute();
  if (lapsed.length === 0) return;
  await exclusively(db, 'scraped_events', async (trx) => {
    for (const { id } of lapsed) {
      const stored = await findItem(trx, 'scraped_events', id);
      if (!stored) continue;
      await finishWrites(trx, feeds, 'scraped_events', [
        await writeItem(trx, 'scraped_events', { id }, stored),
      ]);
    }
  });
}
