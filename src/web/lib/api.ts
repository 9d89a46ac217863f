import { useQueryClient } from '@tanstack/react-query';
import { accountsApi } from './api/accounts.ts';
import { adminApi } from './api/admin.ts';
import { articlesApi } from './api/articles.ts';
import { deliveryApi } from './api/delivery.ts';
import { feedsApi } from './api/feeds.ts';
import { watchlistApi } from './api/watchlist.ts';

/** Every call to the server, except Ask's. Each area has a file in `api/`. */
export const api = {
  ...accountsApi,
  ...adminApi,
  ...articlesApi,
  ...deliveryApi,
  ...feedsApi,
  ...watchlistApi,
};

/** Gives a function that reads again every query whose key starts with one of these names. */
export function useReread(...names: string[]): () => Promise<void> {
  const queryClient = useQueryClient();
  return async () => {
    await Promise.all(names.map((name) => queryClient.invalidateQueries({ queryKey: [name] })));
  };
}
