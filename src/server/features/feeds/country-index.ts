import type { SelectQueryBuilder } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { inBatches } from '#server/platform/pacing.ts';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { dateOf } from './columns.ts';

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
