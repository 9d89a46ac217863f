import { type SelectQueryBuilder, sql } from 'kysely';
import { arrivalsWithin } from '#server/platform/arrivals.ts';
import { countRows } from '#server/platform/database/count-rows.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import type { Page } from '#shared/api/replies.ts';
import { type Span, spanIn } from '#shared/briefs.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import { STAFF_REPORT } from '#shared/feeds/staff-report.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import type { Document, Filters, ListQuery } from '../collections/index.ts';
import { indexable } from './columns.ts';
import { tallyBy } from './tallies.ts';

type Items = SelectQueryBuilder<Tables, 'feed_items', object>;

const FILTER_COLUMNS = ['source', 'group', 'day', 'category', 'country', 'level'] as const;
const NO_TIME: Span = { from: '', to: '' };

export function itemsMatching(db: Db, collection: FeedCollection, filters: Filters): Items {
  const { q = [], brief = [], ...fields } = filters;
  const needles = q.map((text) => fold(refang(text).trim())).filter(Boolean);
  // The expression keeps SQLite off the collection's indexes, so it starts from the few that the text or the span finds.
  const inCollection = needles.length + brief.length > 0 ? sql`collection || ''` : sql`collection`;
  let items = db.selectFrom('feed_items').where(inCollection, '=', collection);
  for (const needle of needles) {
    items = items.where('seq', 'in', engineOf(db).rowsContaining('feed_search', needle));
  }
  for (const span of brief.map((text) => spanIn(text) ?? NO_TIME)) {
    items = items.where('seq', 'in', arrivalsWithin(db, collection, span).select('itemSeq'));
  }
  for (const [field, values] of Object.entries(fields)) {
    if (!values) continue;
    const column = FILTER_COLUMNS.find((name) => name === field);
    items = column
      ? items.where(column, 'in', values.map(indexable))
      : items.where(engineOf(db).jsonField('data', field), 'in', values);
  }
  return items;
}

/** What sources publish is TLP:CLEAR. What our own staff report is unmarked, and so AMBER. */
export function publicUnlessCleared(items: Items, ceiling: Tlp): Items {
  return isWithin(DEFAULT_TLP, ceiling) ? items : items.where('source', '!=', STAFF_REPORT);
}

/** Undated items come last, and items of one date in the order that they arrived. */
export function newestFirst(items: Items): Items {
  return items.orderBy('date', 'desc').orderBy('seq');
}

export async function documentsOf(items: Items): Promise<Document[]> {
  const rows = await items.select(['data', 'arrivedAt']).execute();
  return rows.map(({ data, arrivedAt }) => ({ ...fromJson<Document>(data), arrivedAt }));
}

export async function listItems(
  db: Db,
  collection: FeedCollection,
  query: ListQuery,
  ceiling: Tlp,
): Promise<Page<Document>> {
  const matching = publicUnlessCleared(itemsMatching(db, collection, query.filters), ceiling);
  const items = await documentsOf(newestFirst(matching).limit(query.limit).offset(query.offset));
  const isFiltered = Object.values(query.filters).some(Boolean);
  const total = isFiltered
    ? await untilChanged(db, collection, [query.filters, ceiling], () => countRows(matching))
    : await countAll(db, collection, ceiling);
  return { items, total };
}

async function countAll(db: Db, collection: FeedCollection, ceiling: Tlp): Promise<number> {
  const bySource = await tallyBy(db, collection, 'source');
  const withheld = isWithin(DEFAULT_TLP, ceiling) ? 0 : (bySource.get(STAFF_REPORT) ?? 0);
  return [...bySource.values()].reduce((sum, count) => sum + count, 0) - withheld;
}

export async function readItem(
  db: Db,
  collection: FeedCollection,
  id: string,
  ceiling: Tlp = 'RED',
): Promise<Document | undefined> {
  const [item] = await documentsOf(
    publicUnlessCleared(itemsMatching(db, collection, {}), ceiling).where('id', '=', id),
  );
  return item;
}
