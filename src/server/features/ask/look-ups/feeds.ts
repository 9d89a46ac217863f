import { countRows, fromJson } from '#server/platform/database/rows.ts';
import type { Filters } from '#server/platform/documents/collection.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { FeedFields, FeedItem } from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import type { EventCategory } from '#shared/feeds/events.ts';
import { isAtLeast, SEVERITY_LEVELS, type SeverityLevel } from '#shared/feeds/events.ts';
import {
  EVENTS,
  type FeedCollection,
  NEWS_COLLECTIONS,
  type NewsCollection,
  VICTIMS,
} from '#shared/feeds/kinds.ts';
import { knownCountry } from '../../briefs/index.ts';
import { dbForTexts, feedItems, type Items } from '../../feeds/index.ts';
import { groupsOfActor, knownActors } from '../../knowledge/index.ts';
import { bounded, type Paging } from './paging.ts';

export interface FeedQuery extends Paging {
  /** Of several texts, an item must contain every one. */
  text?: string | string[];
  /** ISO 8601, included. A span leaves undated items out. */
  from?: string;
  /** ISO 8601, not included. */
  to?: string;
}

export interface EventQuery extends FeedQuery {
  /** A name or an ISO 3166-1 alpha-2 code. */
  country?: string;
  categories?: EventCategory[];
  minLevel?: SeverityLevel;
}

interface NewsQuery extends Omit<FeedQuery, 'offset'> {
  feeds?: readonly NewsCollection[];
  /** A country's code. */
  about?: string;
}

export interface VictimQuery extends FeedQuery {
  /** By any of its names: "LockBit" finds `lockbit3`. */
  group?: string;
}

/** `time` is the item's own date in ISO 8601, or '' when it has none. */
export type FoundItem<Name extends FeedCollection> = FeedItem<Name> & { collection: Name; time: string };

export async function findEvents(
  platform: Platform,
  reader: Reader,
  { country, categories = [], minLevel, ...query }: EventQuery,
): Promise<Page<FoundItem<typeof EVENTS>>> {
  return findIn(platform, reader, EVENTS, query, {
    country: country ? [knownCountry(country).code] : undefined,
    category: categories.length > 0 ? categories : undefined,
    level: minLevel && SEVERITY_LEVELS.filter((level) => isAtLeast(level, minLevel)),
  });
}

export async function findVictims(
  platform: Platform,
  reader: Reader,
  { group, ...query }: VictimQuery,
): Promise<Page<FoundItem<typeof VICTIMS>>> {
  return findIn(platform, reader, VICTIMS, query, {
    group: group ? [group, ...groupsOfActor(group, await knownActors(platform.db, reader))] : undefined,
  });
}

/** The groups with the most claims in the span, the busiest first. */
export function busiestGroups(
  { db }: Platform,
  reader: Reader,
  { from, to, ...paging }: Omit<FeedQuery, 'text' | 'offset'>,
): Promise<{ group: string; claims: number }[]> {
  return within(feedItems(db, reader, VICTIMS), { from, to })
    .where('group', '!=', '')
    .select(({ fn }) => ['group', fn.countAll<number>().as('claims')])
    .groupBy('group')
    .orderBy('claims', 'desc')
    .orderBy('group')
    .limit(bounded(paging).limit)
    .execute();
}

/** The newest of the news feeds together. */
export async function findNews(
  platform: Platform,
  reader: Reader,
  { feeds = NEWS_COLLECTIONS, about, ...query }: NewsQuery,
): Promise<Page<FoundItem<NewsCollection>>> {
  const pages: Page<FoundItem<NewsCollection>>[] = [];
  for await (const feed of inSlices(feeds)) {
    pages.push(await findIn(platform, reader, feed, query, { about: about ? [about] : undefined }));
  }
  const newestFirst = pages
    .flatMap(({ items }) => items)
    .sort((one, other) => other.time.localeCompare(one.time));
  return {
    items: newestFirst.slice(0, bounded(query).limit),
    total: pages.reduce((sum, { total }) => sum + total, 0),
  };
}

async function findIn<Name extends FeedCollection>(
  { db }: Platform,
  reader: Reader,
  collection: Name,
  { text = [], from, to, ...paging }: FeedQuery,
  filters: Filters = {},
): Promise<Page<FoundItem<Name>>> {
  const phrase = [text].flat();
  const items = feedItems(await dbForTexts(db, phrase), reader, collection, { ...filters, phrase });
  const matching = within(items, { from, to });

  const { limit, offset } = bounded(paging);
  const rows = await matching
    .select(['id', 'data', 'arrivedAt', 'date as time'])
    .orderBy('date', 'desc')
    .orderBy('seq')
    .limit(limit)
    .offset(offset)
    .execute();
  return {
    items: rows.map(({ data, ...row }) => ({ ...fromJson<FeedFields[Name]>(data), ...row, collection })),
    total: offset === 0 && rows.length < limit ? rows.length : await countRows(matching),
  };
}

function within(all: Items, { from, to }: Pick<FeedQuery, 'from' | 'to'>): Items {
  let items = all;
  if (from) items = items.where('date', '>=', new Date(from).toISOString());
  // A span without an end stops a day from now. Otherwise an item with a date far in the future would count as recent.
  if (from && !to) items = items.where('date', '<', timestamp(DAY));
  if (to) items = items.where('date', '<', new Date(to).toISOString()).where('date', '>', '');
  return items;
}
