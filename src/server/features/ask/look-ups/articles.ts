import { countRows } from '#server/platform/database/rows.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Article, SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FurtherResults } from '#shared/api/search.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { articlesIn, findArticle, readableArticles } from '../../articles/index.ts';
import { searchArticles, searchFurther } from '../../search/index.ts';
import { bounded, type Paging } from './paging.ts';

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
  return searchArticles(db, reader, { q: text, source, ...bounded(paging) });
}

/** What `findArticles` leaves out: other names, the words apart, feeds, countries and a spelling. */
export function findFurther(
  { db }: Platform,
  reader: Reader,
  { text, source, limit }: ArticleQuery,
): Promise<FurtherResults> {
  return searchFurther(db, reader, { q: text, source, ...bounded({ limit }) });
}

export async function newestArticles(
  { db }: Platform,
  reader: Reader,
  { collections, from, to, ...paging }: NewestQuery,
): Promise<Page<SavedArticle>> {
  let articles = readableArticles(db, reader).where('collection', 'in', collections);
  if (from) articles = articles.where('createdAt', '>=', from);
  if (to) articles = articles.where('createdAt', '<', to);

  const { limit, offset } = bounded(paging);
  const page = articles.orderBy('createdAt', 'desc').orderBy('seq', 'desc').limit(limit).offset(offset);
  return { items: await articlesIn(page), total: await countRows(articles) };
}

/** Null both when there is none and when the reader may not see it. */
export async function readArticle(
  { db }: Platform,
  reader: Reader,
  { collection, id }: { collection: ArticleCollection; id: string },
): Promise<Article | null> {
  return (await findArticle(db, reader, collection, id))?.article ?? null;
}
