import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import type { SourceDetails, SourceKindInfo } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';

export const POLL_MS = 15_000;

export function useSourceList(): UseQueryResult<SourceDetails[]> {
  return useQuery({
    queryKey: ['sources', 'list'],
    queryFn: async () => (await api.sources()).items,
    refetchInterval: POLL_MS,
  });
}

export function useKinds(): UseQueryResult<SourceKindInfo[]> {
  return useQuery({
    queryKey: ['source-kinds'],
    queryFn: async () => (await api.sourceKinds()).items,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useKindLabel(kind: string): string {
  return useKinds().data?.find((each) => each.kind === kind)?.label ?? kind;
}

/** Reads the sources again. The list is read even when unseen, since a change often leads to it. */
export function useRereadSources(): () => Promise<void> {
  const queryClient = useQueryClient();
  return async () => {
    await queryClient.invalidateQueries({ queryKey: ['sources'] });
    await queryClient.refetchQueries({ queryKey: ['sources', 'list'], type: 'inactive' });
  };
}
