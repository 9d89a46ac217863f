import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { useParams } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import type { MentionsReply } from '#shared/api/mentions.ts';
import { listAddress } from '#shared/articles/addresses.ts';
import { type ArticleCollection, type ArticleKind, hasSubSections } from '#shared/articles/kinds.ts';
import { titleCase } from '#shared/text.ts';
import { api } from './api.ts';

/** After a write. Lists and searches that are off screen are dropped, so that none shows old rows first. */
export function useRefreshArticles(): () => Promise<void> {
  const queryClient = useQueryClient();
  return () => {
    queryClient.removeQueries({ queryKey: ['articles'], type: 'inactive' });
    return queryClient.invalidateQueries({ queryKey: ['articles'] });
  };
}

/** The article that the address names. */
export function useArticle({ collection }: ArticleKind): UseQueryResult<Article> {
  const { docId = '' } = useParams();
  return useQuery({
    queryKey: ['articles', collection, 'one', docId],
    queryFn: () => api.article(collection, docId),
  });
}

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

export function listTitle(kind: ArticleKind, subSection: string | undefined): string {
  return hasSubSections(kind) && subSection
    ? `${kind.list.title}: ${titleCase(subSection)}`
    : kind.list.title;
}

export function linkToList(kind: ArticleKind, subSection: string | undefined): { label: string; to: string } {
  return { label: `Back to ${listTitle(kind, subSection)}`, to: listAddress(kind, subSection) };
}
