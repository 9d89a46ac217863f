import { z } from 'zod';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { eventFields, newsFields, victimFields } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/severity-levels.ts';
import { type Collection, textFilters } from '../collections/index.ts';
import { listItems, readItem } from './list.ts';
import { changeItem, pushItems } from './push.ts';
import { deleteItem, type Feeds } from './store.ts';

const FIELDS: Record<FeedCollection, z.ZodObject> = {
  cyber_news: newsFields,
  geo_news: newsFields,
  travel_advice: newsFields,
  scraped_events: eventFields,
  ransomlook_news: victimFields,
};

export function feedFilters(name: FeedCollection): Collection['filters'] {
  const fields = FIELDS[name];
  const textFields = Object.keys(fields.shape).filter((field) => fields.safeParse({ [field]: '' }).success);
  return {
    ...textFilters([...textFields, 'source', 'country']),
    ...(name === 'scraped_events' && { level: z.enum(SEVERITY_LEVELS) }),
    day: z.iso.date(),
    q: z.string().max(1000).describe('Text that the item contains'),
  };
}

export function feedCollection(feeds: Feeds, name: FeedCollection): Collection {
  const { db } = feeds;
  return {
    name,
    fields: FIELDS[name],
    filters: feedFilters(name),
    list: (query, { ceiling }) => listItems(db, name, query, ceiling),
    find: (id, { ceiling }) => readItem(db, name, id, ceiling),
    writes: {
      access: 'admin',
      create: (item) => changeItem(feeds, name, item.id, (stored) => (stored ? undefined : item)),
      update: async (id, changes, { ceiling }) =>
        (await readItem(db, name, id, ceiling)) && changeItem(feeds, name, id, (stored) => stored && changes),
      remove: (id, { ceiling }) =>
        exclusively(db, name, async (trx) =>
          (await readItem(trx, name, id, ceiling)) ? deleteItem(trx, feeds, name, id) : false,
        ),
      upsert: (items, { ceiling }) => pushItems(feeds, name, items, ceiling),
    },
  };
}
