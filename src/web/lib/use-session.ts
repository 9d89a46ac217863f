import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { SessionReply } from '#shared/api/session.ts';
import { api } from './api.ts';

/** Read once, then changed only by signing in and out. */
export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: api.session,
  staleTime: Number.POSITIVE_INFINITY,
  retryOnMount: false,
});

export function useSession(): UseQueryResult<SessionReply> {
  return useQuery(sessionQuery);
}

export function useProductName(): string {
  return useSession().data?.productName ?? 'Watchfloor';
}

export function useIsAdmin(): boolean {
  return useSession().data?.user?.role === 'admin';
}
