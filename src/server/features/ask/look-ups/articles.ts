import { countRows, fromJson } from '#server/platform/database/rows.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Article, SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FurtherResults } from '#shared/api/search.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { findLive, isReadable, withinCeiling } from '../../articles/index.ts';
import { articlesMentioning, type Found } from '../../knowledge/index.ts';
import { searchArticles, searchFurther, suggestSpelling } from '../../search/index.ts';
import { bounded, DEFAULT_ITEMS, MOST_ITEMS, type Paging } from './paging.ts';

export interface ArticleQuery extends Paging {
  text: string;
  source?: ArticleCollection;
}

interface NewestQuery extends Paging {
  collections: readonly ArticleCollection[];
  /** ISO 8601 times in UTC. `to` is not included. */
  from?: string;
  to?: string;
}

/** The articles that contain the text, best first. */
export function findArticles(
  { db }: Platform,
  reader: Reader,
  { text, source, ...paging }: ArticleQuery,
): Promise<Page<SearchHit>> {
  return searchArticles(db, text, { ...reader, source, ...bounded(paging) });
}

/** What `findArticles` leaves out: other names, the words apart, feeds, countries and a spelling. */
export function findFurther(
  { db }: Platform,
  reader: Reader,
  { text, source, limit }: ArticleQuery,
): Promise<FurtherResults> {
  return searchFurther(db, text, { ...reader, source, ...bounded({ limit }) });
}

/** The nearest word that the reader could find, if this one is nowhere to be found. */
export async function respell(platform: Platform, reader: Reader, word: string): Promise<string | null> {
  const nearest = await suggestSpelling(platform.db, word, reader.ceiling);
  if (!nearest || !reader.publishedOnly) return nearest;
  // The suggestion may be a word that only a draft has.
  const query = { text: nearest, limit: 1 };
  if ((await findArticles(platform, reader, query)).total > 0) return nearest;
  return (await findArticles(platform, { ceiling: reader.ceiling }, query)).total > 0 ? null : nearest;
}

export async function newestArticles(
  { db }: Platform,
  { ceiling, publishedOnly }: Reader,
  { collections, from, to, ...paging }: NewestQuery,
): Promise<Page<SavedArticle>> {
  let articles = db
    .selectFrom('articles')
    .where('collection', 'in', collections)
    .where('deletedAt', 'is', null)
    .where(withinCeiling(ceiling));
  if (publishedOnly) articles = articles.where('draft', '=', 0);
  if (from) articles = articles.where('createdAt', '>=', from);
  if (to) articles = articles.where('createdAt', '<', to);

  const { limit, offset } = bounded(paging);
  const rows = await articles
    .select(['seq', 'collection', 'data'])
    .orderBy('createdAt', 'desc')
    .orderBy('seq', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  return {
    items: rows.map(({ data, ...row }) => ({ ...row, article: fromJson<Article>(data) })),
    total: await countRows(articles),
  };
}

/** Null both when there is none and when the reader may not see it. */
export async function readArticle(
  { db }: Platform,
  reader: Reader,
  { collection, id }: { collection: ArticleCollection; id: string },
): Promise<Article | null> {
  const stored = await findLive(db, collection, id);
  return stored && mayRead(reader, stored.article) ? stored.article : null;
}

export async function articlesNaming(
  { db }: Platform,
  reader: Reader,
  mentions: Found[],
): Promise<SavedArticle[]> {
  const found = await articlesMentioning(db, reader, mentions, MOST_ITEMS);
  return found.filter(({ article }) => mayRead(reader, article)).slice(0, DEFAULT_ITEMS);
}

function mayRead({ ceiling, publishedOnly }: Reader, article: Article): boolean {
  return isReadable(article, ceiling) && !(publishedOnly && article.draft);
}
