import type { Article, Revision, SearchHit, UnsavedText } from '#shared/api/articles.ts';
import type { Attachment } from '#shared/api/attachments.ts';
import type { Page } from '#shared/api/replies.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { ApiError, addressOf, documentPath, request } from './request.ts';

export type ArticleQuery = {
  subSection?: string;
  draft?: boolean;
  /** Keeps articles that have any of these. */
  tags?: readonly string[];
  /** Keeps articles dated any of these days. */
  eventDate?: readonly string[];
  limit?: number;
  offset?: number;
};

export type SearchQuery = { q: string; source?: ArticleCollection; limit?: number; offset?: number };

/** `fetch` cannot report an upload's progress. */
async function post<Reply>(
  address: string,
  body: string | Blob,
  headers: Record<string, string>,
  onProgress?: (percent: number) => void,
): Promise<Reply> {
  const call = new XMLHttpRequest();
  call.open('POST', address);
  call.responseType = 'json';
  for (const [name, value] of Object.entries(headers)) call.setRequestHeader(name, value);
  call.upload.onprogress = ({ loaded, total }) => onProgress?.(total && (100 * loaded) / total);
  await new Promise((resolve) => {
    call.onloadend = resolve;
    call.send(body);
  });

  const { status, response } = call;
  if (status >= 200 && status < 300 && response) return response;
  if (status === 0)
    throw new ApiError(0, 'network', 'The server could not be reached. Check your connection.');
  // Only `request` tells the app that the session has ended.
  if (status === 401) await request('GET', '/portal');
  const { code = 'unknown', message = `The server answered with status ${status}.` } = isFields(
    response?.error,
  )
    ? response.error
    : {};
  throw new ApiError(status, String(code), String(message));
}

export const articlesApi = {
  articles: (collection: ArticleCollection, query: ArticleQuery): Promise<Page<Article>> =>
    request('GET', `/collections/${collection}`, { query }),
  article: (collection: ArticleCollection, id: string): Promise<Article> =>
    request('GET', documentPath(collection, id)),
  /** Requests with the same `key` create one article. */
  createArticle: (collection: ArticleCollection, fields: Fields, key: string): Promise<Article> =>
    post(addressOf(`/collections/${collection}`), JSON.stringify(fields), {
      'content-type': 'application/json',
      'idempotency-key': key,
    }),
  updateArticle: (collection: ArticleCollection, id: string, changes: Fields): Promise<Article> =>
    request('PATCH', documentPath(collection, id), { body: changes }),
  deleteArticle: (collection: ArticleCollection, id: string): Promise<void> =>
    request('DELETE', documentPath(collection, id)),
  undeleteArticle: (collection: ArticleCollection, id: string): Promise<Article> =>
    request('POST', `${documentPath(collection, id)}/undelete`),
  revisionRange: (
    collection: ArticleCollection,
    id: string,
    query: { offset: number; limit: number },
  ): Promise<Page<Revision>> => request('GET', `${documentPath(collection, id)}/revisions`, { query }),
  unsavedTexts: (): Promise<Page<UnsavedText>> => request('GET', '/unsaved'),
  keepUnsavedText: ({ id, ...text }: Omit<UnsavedText, 'savedAt'>): Promise<void> =>
    request('PUT', `/unsaved/${id}`, { body: text }),
  discardUnsavedText: (id: string): Promise<void> => request('DELETE', `/unsaved/${id}`),
  uploadAttachment: (file: File, onProgress: (percent: number) => void): Promise<Attachment> =>
    post(
      addressOf('/attachments', { name: file.name }),
      file,
      { 'content-type': 'application/octet-stream' },
      onProgress,
    ),
  search: (query: SearchQuery): Promise<Page<SearchHit>> => request('GET', '/search', { query }),
};
