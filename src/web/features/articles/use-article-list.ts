import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Article } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { TAGS } from '#shared/articles/kinds.ts';
import type { ArticleQuery } from '#web/lib/api/articles.ts';
import { api } from '#web/lib/api.ts';
import type { ListFilter } from './use-list-filter.ts';

export interface ArticleList extends Page<Article> {
  /** How many are left out for being drafts or having no tags, whichever tags are ticked. */
  hidden: number;
}

async function readList(
  collection: ArticleCollection,
  scope: ArticleQuery,
  filter: ListFilter,
): Promise<ArticleList> {
  const read = (query: ArticleQuery): Promise<Page<Article>> =>
    api.articles(collection, { ...scope, ...query });
  const narrowedTo = (tags: readonly string[]): ArticleQuery => ({
    draft: filter.publishedOnly ? false : undefined,
    tags: filter.withUntagged ? undefined : tags,
  });
  const countOnly = { limit: 1, offset: 0 };

  const [page, reachable, all] = await Promise.all([
    // The server takes an empty list of tags for no filter, whereas no ticked tag keeps nothing.
    filter.tags.length > 0 ? read(narrowedTo(filter.tags)) : { items: [], total: 0 },
    read({ ...narrowedTo(TAGS), ...countOnly }),
    read(countOnly),
  ]);
  return { ...page, hidden: all.total - reachable.total };
}

export function useArticleList(
  collection: ArticleCollection,
  scope: Pick<ArticleQuery, 'subSection' | 'inMenu' | 'eventDate' | 'limit' | 'offset'>,
  filter: ListFilter,
): UseQueryResult<ArticleList> {
  return useQuery({
    queryKey: ['articles', collection, 'list', scope, filter],
    queryFn: () => readList(collection, scope, filter),
    placeholderData: keepPreviousData,
  });
}
