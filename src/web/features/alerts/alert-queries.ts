import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Query } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';

export const POLL_MS = 30_000;

/** The alerts that call for someone's attention. */
export const LIVE = { status: 'open', quiet: false } as const;

export function useAlertCount(filter: Query): UseQueryResult<number> {
  return useQuery({
    queryKey: ['alerts', 'count', filter],
    queryFn: async () => (await api.alerts({ ...filter, limit: 0 })).total,
    refetchInterval: POLL_MS,
  });
}
