import type { Insertable } from 'kysely';
import { searchText } from '#server/platform/database/search-text.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { documentJson } from '#server/platform/documents/collection.ts';
import { timestamp } from '#server/platform/time.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { knownCategory } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';

/** PostgreSQL can't index a long text, so columns hold its start, and filters compare that. */
export function indexable(text: string): string {
  return text.slice(0, 300);
}

/** In ISO 8601, or '' when it has none. */
export function dateOf(collection: FeedCollection, item: Document): string {
  return parseDate(textAt(item, collection === 'scraped_events' ? 'event_date' : 'date')) ?? '';
}

export function columnsOf(
  collection: FeedCollection,
  item: Document,
): Omit<Insertable<Tables['feed_items']>, 'arrivedAt'> {
  const isEvent = collection === 'scraped_events';
  const date = dateOf(collection, item);
  return {
    collection,
    id: item.id,
    title: indexable(textAt(item, collection === 'ransomlook_news' ? 'victim' : 'title')),
    date,
    day: date.slice(0, 10),
    source: indexable(textAt(item, 'source')),
    group: indexable(textAt(item, 'group')),
    category: isEvent ? knownCategory(item.category) : '',
    latitude: typeof item.latitude === 'number' ? item.latitude : null,
    longitude: typeof item.longitude === 'number' ? item.longitude : null,
    country: indexable(textAt(item, 'country')),
    level: isEvent ? textAt(item, 'level') : '',
    ended: Number(item.ended === true),
    unverified: Number(item.unverified === true),
    endsAt: isEvent && !item.ended ? parseDate(textAt(item, 'endsAt')) : null,
    lasting: Number(isEvent && item.lasting === true && !item.ended && !item.endsAt),
    activeUntil: isEvent ? endOf(item) : null,
    data: documentJson(item),
  };
}

function endOf(event: Document): string | null {
  const planned = parseDate(textAt(event, 'endsAt'));
  if (!event.ended) return planned;
  const end = parseDate(textAt(event, 'endedAt')) ?? planned;
  // A warning that is cancelled ends before its time.
  return end && end > timestamp() ? timestamp() : end;
}

/** What a feed's text filter looks in: what its table or popup shows, without the addresses. */
export function filterText(item: Document): string {
  return searchText([item.title, item.victim, item.group, item.source, item.location, item.description]);
}
