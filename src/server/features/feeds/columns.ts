import type { Insertable, SelectQueryBuilder } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { searchText } from '#server/platform/database/search-text.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import { type Document, documentJson } from '#server/platform/documents/collection.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { timestamp } from '#server/platform/time.ts';
import { parseDate } from '#server/sources/reading/dates.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import { knownCategory, type SeverityLevel } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { type Fields, textAt } from '#shared/fields.ts';

/** PostgreSQL can't index a long text, so columns hold its start, and filters compare that. */
export function indexable(text: string): string {
  return text.slice(0, 300);
}

/** In ISO 8601, or '' when it has none. */
function dateOf(collection: FeedCollection, item: Document): string {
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

/** These are stored, so they must keep their meaning. An event weighs one more for as long as it has not ended. */
const EVENT_WEIGHTS: Record<string, number> = { severe: 2, extreme: 4 };

/** How much an item matters to a brief. It is news when this rises, and never at 0. */
export function weightOf(collection: FeedCollection, item: Fields | undefined): number {
  if (!item) return 0;
  if (collection === 'travel_advice') return item.adviceChange ? 1 : 0;
  if (collection !== 'scraped_events') return 1;
  const weight = EVENT_WEIGHTS[textAt(item, 'level')];
  return weight && item.unverified !== true ? weight + Number(item.ended !== true) : 0;
}

export function levelOfWeight(weight: number): SeverityLevel {
  return weight < 4 ? 'severe' : 'extreme';
}

/** A summary says what a story is about at its start. */
const SUMMARY_LENGTH = 2000;
const ROWS_AT_ONCE = 2000;

/** An event's own countries, and those that a story's headline or summary is about. */
function countriesOfItem(collection: FeedCollection, item: Document): string[] {
  if (collection === 'scraped_events') return countriesOfEvent(item);
  const texts = ['title', 'description'].map((field) => textAt(item, field).slice(0, SUMMARY_LENGTH));
  return [...new Set(texts.flatMap(countriesIn).map(({ code }) => code))];
}

/** Items are read for their countries once, as they are stored, so that a country's page reads only its own. */
export async function indexCountries(
  trx: Db,
  collection: FeedCollection,
  items: { seq: number; item: Document }[],
): Promise<void> {
  if (collection === 'ransomlook_news' || items.length === 0) return;
  const latest = new Map(items.map(({ seq, item }) => [seq, item]));
  await trx
    .deleteFrom('item_countries')
    .where('itemSeq', 'in', [...latest.keys()])
    .execute();
  const rows = [...latest].flatMap(([itemSeq, item]) =>
    countriesOfItem(collection, item).map((country) => ({
      itemSeq,
      country,
      collection,
      date: dateOf(collection, item),
    })),
  );
  for await (const batch of inBatches(rows, ROWS_AT_ONCE))
    await trx.insertInto('item_countries').values(batch).execute();
}

/** The `seq` of the items of any of the countries. */
export function itemsOfCountries(
  db: Db,
  collection: FeedCollection,
  codes: readonly string[],
): SelectQueryBuilder<Tables, 'item_countries', { itemSeq: number }> {
  return db
    .selectFrom('item_countries')
    .select('itemSeq')
    .where('item_countries.collection', '=', collection)
    .where('item_countries.country', 'in', codes);
}
