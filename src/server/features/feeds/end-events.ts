import { exclusively } from '#server/platform/database/engine-of.ts';
import type { Portal } from '#server/platform/portal.ts';
import { timestamp } from '#server/platform/time.ts';
import { findItems, finishWrites, type Write, writeItem } from './store.ts';

/** An alert that states its own end has ended at that time, whether or not its source says so again. */
export async function endLapsedEvents(feeds: Portal): Promise<void> {
  const { db } = feeds;
  const lapsed = await db
    .selectFrom('feed_items')
    .select('id')
    .where('endsAt', '<=', timestamp())
    .limit(200)
    .execute();
  if (lapsed.length === 0) return;
  await exclusively(db, 'scraped_events', async (trx) => {
    const ids = lapsed.map(({ id }) => id);
    const writes: Write[] = [];
    for (const [id, stored] of await findItems(trx, 'scraped_events', ids)) {
      writes.push(await writeItem(trx, 'scraped_events', { id }, stored));
    }
    await finishWrites(trx, feeds, 'scraped_events', writes);
  });
}
