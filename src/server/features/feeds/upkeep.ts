import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { noteChange } from '#server/platform/database/remembered.ts';
import type { Pass } from '#server/platform/passes.ts';
import type { Portal } from '#server/platform/portal.ts';
import { timestamp } from '#server/platform/time.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { indexCountries } from './columns.ts';
import { findItems, finishWrites, newestArrivals, type StoredItem, type Write, writeItem } from './store.ts';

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

const EVENTS = 'scraped_events';
const EVENTS_PER_STEP = 25;
const STORIES_PER_STEP = 100;

/** Gives stored items their countries, the newest first. */
export function countriesPass(feeds: Portal, collection: FeedCollection): Pass<number> {
  return {
    name: `countries of ${collection}`,
    lock: collection,
    async step(trx, after) {
      const limit = collection === EVENTS ? EVENTS_PER_STEP : STORIES_PER_STEP;
      const items = await newestArrivals(trx, collection, { before: after ?? undefined, limit });
      if (items.length === 0) return undefined;
      if (collection === EVENTS) await completeEvents(trx, feeds, items);
      else await indexCountries(trx, collection, items);
      await noteChange(trx, collection);
      return items.at(-1)?.seq;
    },
  };
}

async function completeEvents(trx: Db, feeds: Portal, events: StoredItem[]): Promise<void> {
  const changed: Write[] = [];
  for (const { seq, item: listed } of events) {
    const { arrivedAt: _, ...item } = listed;
    const { id, countries } = item;
    const write = await writeItem(trx, EVENTS, countries ? { id, countries } : { id }, { seq, item });
    // Most only gain a list of the one country that they had, which changes no alert and no index.
    const isAsBefore =
      countriesOfEvent(write.item).join() === (item.country ?? '') && write.item.ended === item.ended;
    if (!isAsBefore) changed.push({ ...write, outcome: 'updated' });
  }
  await finishWrites(trx, feeds, EVENTS, changed, true);
}
