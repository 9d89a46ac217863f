import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { MentionsReply } from '#shared/api/mentions.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { api } from './api.ts';

export interface ArticleVersion {
  collection: ArticleCollection;
  id: string;
  /** The mentions are read again when it changes. */
  version: number;
}

/** The panel and the export menu share one request. */
export function useMentions({ collection, id, version }: ArticleVersion): UseQueryResult<MentionsReply> {
  return useQuery({
    queryKey: ['articles', collection, 'mentions', id, version],
    queryFn: () => api.mentions(collection, id),
  });
}
