import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { eventFields, newsFields, victimFields } from '#shared/api/feeds.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { type Collection, textFilters } from '../collections/index.ts';
import { listItems } from './list.ts';
import { pushItems } from './push.ts';
import { deleteItem, findItem, writeItem } from './store.ts';

const FIELDS: Record<FeedCollection, z.ZodObject> = {
  cyber_news: newsFields,
  geo_news: newsFields,
  travel_advice: newsFields,
  scraped_events: eventFields,
  ransomlook_news: victimFields,
};

export function feedCollection(db: Db, name: FeedCollection): Collection {
  const fields = FIELDS[name];
  const textFields = Object.keys(fields.shape).filter((field) => fields.safeParse({ [field]: '' }).success);
  return {
    name,
    fields,
    filters: { ...textFilters([...textFields, 'source']), day: z.iso.date() },
    list: (query) => listItems(db, name, query),
    find: async (id) => (await findItem(db, name, id))?.item,
    writes: {
      access: 'admin',
      create: (item) =>
        exclusively(db, name, async (trx) => {
          if (await findItem(trx, name, item.id)) return undefined;
          return (await writeItem(trx, name, item, undefined)).item;
        }),
      update: (id, changes) =>
        exclusively(db, name, async (trx) => {
          const stored = await findItem(trx, name, id);
          return stored && (await writeItem(trx, name, { ...changes, id }, stored)).item;
        }),
      remove: (id) => exclusively(db, name, (trx) => deleteItem(trx, name, id)),
      upsert: (items) => pushItems(db, name, items),
    },
  };
}
