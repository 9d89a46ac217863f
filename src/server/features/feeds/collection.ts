import { z } from 'zod';
import { atOneMoment } from '#server/platform/database/engine-of.ts';
import type { Collection, Filters } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import type { Portal } from '#server/platform/portal.ts';
import { briefSpan } from '#shared/api/briefs.ts';
import { eventFields, newsFields, victimFields } from '#shared/api/feeds.ts';
import { SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import {
  changeItem,
  isReport,
  mergedReport,
  pushBatch,
  readWithVersion,
  removeItem,
  withReportVersions,
} from './edits.ts';
import { listItems, readItem } from './list.ts';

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
    brief: briefSpan,
    day: z.iso.date(),
    q: z
      .string()
      .max(1000)
      .describe('Words that the item contains, in any order. Double quotes keep a phrase together'),
  };
}

/** The same, with the one filter that depends on who asks. */
export function readerFilters(name: FeedCollection): Collection['filters'] {
  return { ...feedFilters(name), new: z.literal('true').describe('Only what you have not marked as seen') };
}

export function forReader({ new: onlyNew, ...filters }: Filters, userId: string): Filters {
  return onlyNew ? { ...filters, newTo: [userId] } : filters;
}

export function feedCollection(feeds: Portal, name: FeedCollection): Collection {
  const { db } = feeds;
  return {
    name,
    fields: FIELDS[name],
    filters: readerFilters(name),
    async list(query, { id, ceiling }) {
      const filters = forReader(query.filters, id);
      const { items, total } = await listItems(db, name, { ...query, filters }, ceiling);
      return { items: await withReportVersions(db, name, items), total };
    },
    find: (id, { ceiling }) => atOneMoment(db, (now) => readWithVersion(now, name, id, ceiling)),
    writes: {
      access: 'admin',
      create: (item) => changeItem(feeds, name, item.id, (_, stored) => (stored ? undefined : item)),
      update: (id, changes, { ceiling }) =>
        changeItem(feeds, name, id, async (trx, stored) => {
          if (!stored || !(await readItem(trx, name, id, ceiling))) return undefined;
          return isReport(name, stored) ? mergedReport(trx, stored, changes) : changes;
        }),
      remove: (id, { ceiling }) =>
        removeItem(feeds, name, id, async (trx) => (await readItem(trx, name, id, ceiling)) !== undefined),
      upsert: (items, { ceiling }) => pushBatch(feeds, name, items, ceiling),
    },
  };
}
