import { queryOptions, useQueryClient } from '@tanstack/react-query';
import { api } from '#web/lib/api.ts';

export const ownAccountQuery = queryOptions({ queryKey: ['account', 'own'], queryFn: api.ownAccount });
export const signInsQuery = queryOptions({ queryKey: ['account', 'sign-ins'], queryFn: api.signIns });
export const tokensQuery = queryOptions({ queryKey: ['account', 'tokens'], queryFn: api.tokens });

export function useAccountRefresh(): () => Promise<void> {
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries({ queryKey: ['account'] });
}
