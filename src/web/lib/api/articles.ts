import type { Article, SearchHit } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { documentPath, request } from './request.ts';

export type ArticleQuery = {
  subSection?: string;
  draft?: boolean;
  /** Keeps articles that have any of these. */
  tags?: readonly string[];
  limit?: number;
  offset?: number;
};

export type SearchQuery = { q: string; source?: ArticleCollection; limit?: number; offset?: number };

export const articlesApi = {
  articles: (collection: ArticleCollection, query: ArticleQuery): Promise<Page<Article>> =>
    request('GET', `/collections/${collection}`, { query }),
  article: (collection: ArticleCollection, id: string): Promise<Article> =>
    request('GET', documentPath(collection, id)),
  createArticle: (collection: ArticleCollection, fields: Fields): Promise<Article> =>
    request('POST', `/collections/${collection}`, { body: fields }),
  updateArticle: (collection: ArticleCollection, id: string, changes: Fields): Promise<Article> =>
    request('PATCH', documentPath(collection, id), { body: changes }),
  deleteArticle: (collection: ArticleCollection, id: string): Promise<void> =>
    request('DELETE', documentPath(collection, id)),
  undeleteArticle: (collection: ArticleCollection, id: string): Promise<Article> =>
    request('POST', `${documentPath(collection, id)}/undelete`),
  search: (query: SearchQuery): Promise<Page<SearchHit>> => request('GET', '/search', { query }),
};
