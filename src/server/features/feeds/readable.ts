import { type Expression, type ExpressionBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { arrivalsWithin } from '#server/platform/arrivals.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { containing } from '#server/platform/database/like-pattern.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { Tables } from '#server/platform/database/tables/tables.ts';
import type { Document, Filters } from '#server/platform/documents/collection.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { type Span, spanIn } from '#shared/briefs.ts';
import { STAFF_REPORT } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { refang } from '#shared/indicators/defang.ts';
import { fold } from '#shared/text.ts';
import { foldedTerms } from '#shared/text-filter.ts';
import { DEFAULT_TLP, isWithin, type Tlp } from '#shared/tlp.ts';
import { indexable, itemsOfCountries } from './columns.ts';

export type Items = SelectQueryBuilder<Tables, 'feed_items', object>;
/** What a callback of `Items.where` is given. */
export type ItemRow = ExpressionBuilder<Tables, 'feed_items'>;

const FILTER_COLUMNS = ['source', 'group', 'day', 'category', 'country', 'level'] as const;
const NO_TIME: Span = { from: '', to: '' };

/** Every query on items starts here. What sources publish is TLP:CLEAR. What our staff report is unmarked, and so AMBER. */
export function readableItems(db: Db, { ceiling }: Reader): Items {
  return publicUnlessCleared(db.selectFrom('feed_items'), ceiling);
}

/** The items of any feed whose search text contains the needle, which is already folded. */
export function itemsHolding(db: Db, reader: Reader, needle: string): Items {
  return readableItems(db, reader).where('seq', 'in', engineOf(db).rowsContaining('feed_search', needle));
}

/** The items of any feed that the `q` filter would find. */
export function itemsWithWords(db: Db, reader: Reader, q: string): Items {
  return readableItems(db, reader).where('seq', 'in', rowsWithAll(db, foldedTerms(q)));
}

/** A condition: the event is in one of the countries, or the story is about one. */
export function isAbout(db: Db, collection: FeedCollection, codes: readonly string[]): Expression<SqlBool> {
  return sql<SqlBool>`feed_items.seq in ${itemsOfCountries(db, collection, codes)}`;
}

/** A feed's newest items about a country. The index of countries has their dates, so no older item is read. */
export function newestAbout(
  db: Db,
  reader: Reader,
  collection: FeedCollection,
  code: string,
  limit: number,
): Items {
  const isReadable = readableItems(db, reader).select('seq').where('seq', '=', sql.ref<number>('itemSeq'));
  const newest = itemsOfCountries(db, collection, [code])
    .where(({ exists }) => exists(isReadable))
    .orderBy('date', 'desc')
    .orderBy('itemSeq')
    .limit(limit);
  return newestFirst(readableItems(db, reader).where('seq', 'in', newest));
}

export function itemsMatching(db: Db, collection: FeedCollection, filters: Filters): Items {
  return feedItems(db, THE_PORTAL, collection, filters);
}

/**
 * `q` asks for all of its words, and `phrase` for its text as it stands. `about` asks for stories about a country,
 * and `newTo` for what a user has not seen.
 */
export function feedItems(db: Db, reader: Reader, collection: FeedCollection, filters: Filters = {}): Items {
  const { q = [], phrase = [], brief = [], newTo = [], about, ...fields } = filters;
  const texts = [...q.map(foldedTerms), ...phrase.map((text) => [fold(refang(text).trim())])].filter(
    (terms) => terms.some(Boolean),
  );
  // The expression keeps SQLite off the collection's indexes, so it starts from the few that the text or the span finds.
  const inCollection = texts.length + brief.length > 0 ? sql`collection || ''` : sql`collection`;
  let items = readableItems(db, reader).where(inCollection, '=', collection);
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

export function publicUnlessCleared(items: Items, ceiling: Tlp): Items {
  return isWithin(DEFAULT_TLP, ceiling) ? items : items.where((row) => row.not(isOurOwn(row)));
}

/** A script can push a report too. A source that merely has the same name is as public as any other. */
export function isOurOwn(row: ItemRow): Expression<SqlBool> {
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
