import { type Expression, type ExpressionBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { arrivalsWithin } from '#server/platform/arrivals.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { containing } from '#server/platform/database/like-pattern.ts';
import { untilChanged } from '#server/platform/database/remembered.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import type { Document, Filters, ListQuery } from '#server/platform/documents/collection.ts';
import type { Page } from '#shared/api/replies.ts';
import { type Span, spanIn } from '#shared/briefs.ts';
import { STAFF_REPORT } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { foldedTerms } from '#shared/text-filter.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { indexable } from './columns.ts';
import { itemsOfCountries } from './country-index.ts';
import { tallyBy } from './tallies.ts';

type Items = SelectQueryBuilder<Tables, 'feed_items', object>;

const FILTER_COLUMNS = ['source', 'group', 'day', 'category', 'country', 'level'] as const;
const NO_TIME: Span = { from: '', to: '' };

/**
 * `q` asks for all of its words, and `phrase` for its text as it stands. `about` asks for stories about a country,
 * and `newTo` for what a user has not seen.
 */
export function itemsMatching(db: Db, collection: FeedCollection, filters: Filters): Items {
  const { q = [], phrase = [], brief = [], newTo = [], about, ...fields } = filters;
  const texts = [...q.map(foldedTerms), ...phrase.map((text) => [fold(refang(text).trim())])].filter(
    (terms) => terms.some(Boolean),
  );
  // The expression keeps SQLite off the collection's indexes, so it starts from the few that the text or the span finds.
  const inCollection = texts.length + brief.length > 0 ? sql`collection || ''` : sql`collection`;
  let items = db.selectFrom('feed_items').where(inCollection, '=', collection);
  for (const terms of texts) items = items.where('seq', 'in', rowsWithAll(db, terms));
  for (const userId of newTo) items = newToUser(items, collection, userId);
  for (const span of brief.map((text) => spanIn(text) ?? NO_TIME)) {
    items = items.where('seq', 'in', arrivalsWithin(db, collection, span).select('itemSeq'));
  }
  if (about) items = items.where('seq', 'in', itemsOfCountries(db, collection, about));
  for (const [field, values] of Object.entries(fields)) {
    if (!values) continue;
    if (collection === 'scraped_events' && (field === 'country' || field === 'countries')) {
      items = items.where('seq', 'in', itemsOfCountries(db, collection, values));
      continue;
    }
    const column = FILTER_COLUMNS.find((name) => name === field);
    items = column
      ? items.where(column, 'in', values.map(indexable))
      : items.where(engineOf(db).jsonField('data', field), 'in', values);
  }
  return items;
}

/** Until a user's first visit, nothing is new to them. */
function newToUser(items: Items, collection: FeedCollection, userId: string): Items {
  return items
    .where('seq', '>', ({ selectFrom }) =>
      selectFrom('feed_visits')
        .select('seenThrough')
        .where((visit) => visit.and({ userId, 'feed_visits.collection': collection })),
    )
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('seen_items')
            .select('itemSeq')
            .whereRef('itemSeq', '=', 'seq')
            .where('userId', '=', userId),
        ),
      ),
    );
}

/** The index finds the longest term. A short one can't use it, so the others are checked in those rows only. */
function rowsWithAll(db: Db, terms: string[]): Expression<number> {
  const [longest = '', ...others] = terms.toSorted((one, other) => other.length - one.length);
  const found = engineOf(db).rowsContaining('feed_search', longest);
  if (others.length === 0) return found;
  const hasOthers = sql.join(
    others.map((term) => containing('text', term)),
    sql` and `,
  );
  return sql<number>`(select seq from feed_search where seq in ${found} and ${hasOthers})`;
}

/** What sources publish is TLP:CLEAR. What our own staff report is unmarked, and so AMBER. */
export function publicUnlessCleared(items: Items, ceiling: Tlp): Items {
  return isWithin(DEFAULT_TLP, ceiling) ? items : items.where((row) => row.not(isOurOwn(row)));
}

/** A script can push a report too. A source that merely has the same name is as public as any other. */
function isOurOwn(row: ExpressionBuilder<Tables, 'feed_items'>): Expression<SqlBool> {
  const namesakes = row
    .selectFrom('listings')
    .innerJoin('sources', 'sources.id', 'listings.sourceId')
    .select('listings.key')
    .whereRef('listings.itemSeq', '=', 'feed_items.seq')
    .where('sources.name', '=', STAFF_REPORT);
  return row('source', '=', STAFF_REPORT)
    .and('orphanedAt', 'is', null)
    .and(row.not(row.exists(namesakes)));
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
  // What a reader has seen changes while the feed does not, so that count can't be remembered.
  if (query.filters.newTo) return { items, total: await countRows(matching) };
  const isFiltered = Object.values(query.filters).some(Boolean);
  const total = isFiltered
    ? await untilChanged(db, collection, [query.filters, ceiling], () => countRows(matching))
    : await countAll(db, collection, ceiling);
  return { items, total };
}

async function countAll(db: Db, collection: FeedCollection, ceiling: Tlp): Promise<number> {
  const bySource = await tallyBy(db, collection, 'source');
  const withheld = isWithin(DEFAULT_TLP, ceiling)
    ? 0
    : await countRows(itemsMatching(db, collection, {}).where(isOurOwn));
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
