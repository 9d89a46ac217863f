import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Portal } from '#shared/api/portal.ts';
import { api } from './api.ts';

/** The server's settings, which seldom change. */
export function usePortal(): UseQueryResult<Portal> {
  return useQuery({ queryKey: ['portal'], queryFn: api.portal, staleTime: Number.POSITIVE_INFINITY });
}
