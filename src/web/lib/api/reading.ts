import type { Article, DeletedArticle, Revision } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { addressOf, documentPath, type Range, request } from './request.ts';

export type ExportFormat = 'md' | 'csv' | 'stix';

export const readingApi = {
  revisions: (collection: ArticleCollection, id: string, query: Range): Promise<Page<Revision>> =>
    request('GET', `${documentPath(collection, id)}/revisions`, { query }),
  restoreRevision: (collection: ArticleCollection, id: string, version: number): Promise<Article> =>
    request('POST', `${documentPath(collection, id)}/revisions/${version}/restore`),
  articleExportAddress: (collection: ArticleCollection, id: string, format: ExportFormat): string =>
    addressOf(`${documentPath(collection, id)}/export`, { format }),
  trash: (query: Range & { deletedBefore?: string }): Promise<Page<DeletedArticle>> =>
    request('GET', '/trash', { query }),
  purgeArticle: (collection: ArticleCollection, id: string): Promise<void> =>
    request('DELETE', `/trash/${collection}/${encodeURIComponent(id)}`),
};
