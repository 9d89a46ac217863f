import { sql } from 'kysely';
import { countRows } from '#server/platform/database/count-rows.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { FilterOption, MapEvent, OptionField } from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { Document, ListQuery } from '../collections/index.ts';
import { indexable } from './columns.ts';

const FILTER_COLUMNS = ['source', 'group', 'day', 'category'] as const;

/** Newest first. Undated items come last, and items of one date in the order that they arrived. */
export async function listItems(
  db: Db,
  collection: FeedCollection,
  query: ListQuery,
): Promise<Page<Document>> {
  let items = db.selectFrom('feed_items').where('collection', '=', collection);
  for (const [field, values] of Object.entries(query.filters)) {
    if (!values) continue;
    const column = FILTER_COLUMNS.find((name) => name === field);
    items = column
      ? items.where(column, 'in', values.map(indexable))
      : items.where(engineOf(db).jsonFieldIn('data', field, values));
  }

  const rows = await items
    .select('data')
    .orderBy('date', 'desc')
    .orderBy('seq')
    .limit(query.limit)
    .offset(query.offset)
    .execute();
  return { items: rows.map((row) => fromJson<Document>(row.data)), total: await countRows(items) };
}

export async function listOptions(
  db: Db,
  collection: FeedCollection,
  field: OptionField,
): Promise<FilterOption[]> {
  const options = await db
    .selectFrom('feed_items')
    .select([sql<string>`${sql.ref(field)}`.as('value'), sql<number>`count(*)`.as('count')])
    .where('collection', '=', collection)
    .groupBy(field)
    .execute();

  // Sorted here, because the two databases order letters differently.
  const { compare } = new Intl.Collator('en');
  const direction = field === 'day' ? -1 : 1;
  return options
    .filter(({ value }) => value.trim() !== '' && value !== 'Unknown')
    .sort((one, other) => direction * compare(one.value, other.value));
}

export function listMapEvents(db: Db): Promise<MapEvent[]> {
  return db
    .selectFrom('feed_items')
    .select(['id', 'title', 'category', 'latitude', 'longitude'])
    .where('collection', '=', 'scraped_events')
    .where('latitude', 'is not', null)
    .where('longitude', 'is not', null)
    .orderBy('date', 'desc')
    .orderBy('seq')
    .$narrowType<MapEvent>()
    .execute();
}
