import type { Article, DeletedArticle, Revision, SearchHit, UnsavedText } from '#shared/api/articles.ts';
import type { Attachment } from '#shared/api/attachments.ts';
import type { MentionsReply } from '#shared/api/mentions.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FurtherResults } from '#shared/api/search.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { addressOf, at, documentPath, get, post, type Range, request } from './request.ts';

export type ArticleQuery = {
  subSection?: string;
  /** Whether the subsection is one of the sidebar's. */
  inMenu?: boolean;
  draft?: boolean;
  /** Keeps articles that have any of these. */
  tags?: readonly string[];
  /** Keeps articles dated any of these days. */
  eventDate?: readonly string[];
  limit?: number;
  offset?: number;
};

export type SearchQuery = { q: string; source?: ArticleCollection; limit?: number; offset?: number };

export type ExportFormat = 'md' | 'csv' | 'stix';

export const articlesApi = {
  articles: (collection: ArticleCollection, query: ArticleQuery): Promise<Page<Article>> =>
    get(`/collections/${collection}`, query),
  article: (collection: ArticleCollection, id: string): Promise<Article> => get(documentPath(collection, id)),
  /** Requests with the same `key` create one article. */
  createArticle: (collection: ArticleCollection, fields: Fields, key: string): Promise<Article> =>
    post(`/collections/${collection}`, fields, { key }),
  updateArticle: (collection: ArticleCollection, id: string, changes: Fields): Promise<Article> =>
    request('PATCH', documentPath(collection, id), { body: changes }),
  deleteArticle: (collection: ArticleCollection, id: string): Promise<void> =>
    request('DELETE', documentPath(collection, id)),
  undeleteArticle: (collection: ArticleCollection, id: string): Promise<Article> =>
    post(`${documentPath(collection, id)}/undelete`),
  unsavedTexts: (): Promise<Page<UnsavedText>> => get('/unsaved'),
  keepUnsavedText: ({ id, ...text }: Omit<UnsavedText, 'savedAt'>): Promise<void> =>
    request('PUT', `/unsaved/${id}`, { body: text, keepalive: true }),
  discardUnsavedText: (id: string): Promise<void> => request('DELETE', `/unsaved/${id}`),
  uploadAttachment: (file: File, onProgress: (percent: number) => void): Promise<Attachment> =>
    request('POST', '/attachments', { query: { name: file.name }, body: file, onProgress }),
  search: (query: SearchQuery): Promise<Page<SearchHit>> => get('/search', query),
  searchFurther: (query: SearchQuery): Promise<FurtherResults> => get('/search/further', query),

  revisions: (collection: ArticleCollection, id: string, query: Range): Promise<Page<Revision>> =>
    get(`${documentPath(collection, id)}/revisions`, query),
  restoreRevision: (collection: ArticleCollection, id: string, version: number): Promise<Article> =>
    post(`${documentPath(collection, id)}/revisions/${version}/restore`),
  articleExportAddress: (collection: ArticleCollection, id: string, format: ExportFormat): string =>
    addressOf(`${documentPath(collection, id)}/export`, { format }),
  trash: (query: Range & { deletedBefore?: string }): Promise<Page<DeletedArticle>> => get('/trash', query),
  purgeArticle: (collection: ArticleCollection, id: string): Promise<void> =>
    request('DELETE', at`/trash/${collection}/${id}`),

  mentions: (collection: ArticleCollection, id: string): Promise<MentionsReply> =>
    get(`${documentPath(collection, id)}/mentions`),
};
