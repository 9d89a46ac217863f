import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useParams } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { api } from '#web/lib/api.ts';

/** The article that the address names. */
export function useArticle({ collection }: ArticleKind): UseQueryResult<Article> {
  const { docId = '' } = useParams();
  return useQuery({
    queryKey: ['articles', collection, 'one', docId],
    queryFn: () => api.article(collection, docId),
  });
}
