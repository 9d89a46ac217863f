import type { QueryClient } from '@tanstack/react-query';

/** After a write. Lists and searches that are off screen are dropped, so that none shows old rows first. */
export function refreshArticles(queryClient: QueryClient): Promise<void> {
  queryClient.removeQueries({ queryKey: ['articles'], type: 'inactive' });
  return queryClient.invalidateQueries({ queryKey: ['articles'] });
}
