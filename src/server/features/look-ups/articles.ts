import type { Platform } from '#server/platform/platform.ts';
import type { Article, SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FurtherResults } from '#shared/api/search.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { findLive, isReadable, type SavedArticle } from '../articles/index.ts';
import { articlesMentioning, type Found } from '../mentions/index.ts';
import { searchArticles, searchFurther } from '../search/index.ts';
import { bounded, DEFAULT_ITEMS, MOST_ITEMS, type Paging, type Reader } from './reader.ts';

export interface ArticleQuery extends Paging {
  text: string;
  source?: ArticleCollection;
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
  const found = await articlesMentioning(db, mentions, MOST_ITEMS, reader.ceiling);
  return found.filter(({ article }) => mayRead(reader, article)).slice(0, DEFAULT_ITEMS);
}

function mayRead({ ceiling, publishedOnly }: Reader, article: Article): boolean {
  return isReadable(article, ceiling) && !(publishedOnly && article.draft);
}
