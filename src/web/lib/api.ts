import {
  keepPreviousData,
  type QueryKey,
  type UseQueryResult,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { accountsApi } from './api/accounts.ts';
import { articlesApi } from './api/articles.ts';
import { deliveryApi } from './api/delivery.ts';
import { deskApi } from './api/desk.ts';
import { entitiesApi } from './api/entities.ts';
import { feedsApi } from './api/feeds.ts';
import { incidentsApi } from './api/incidents.ts';
import { intakeApi } from './api/intake.ts';
import { reviewApi } from './api/review.ts';
import { sharingApi } from './api/sharing.ts';
import { watchlistApi } from './api/watchlist.ts';

/** Every call to the server, except Ask's. Each area has a file in `api/`. */
export const api = {
  ...accountsApi,
  ...articlesApi,
  ...deliveryApi,
  ...deskApi,
  ...entitiesApi,
  ...feedsApi,
  ...incidentsApi,
  ...intakeApi,
  ...reviewApi,
  ...sharingApi,
  ...watchlistApi,
};

/** While another page or filter loads, the data of the one before stays on screen. */
export function useSteadyQuery<Data>(
  queryKey: QueryKey,
  queryFn: () => Promise<Data>,
  refetchInterval?: number,
): UseQueryResult<Data> {
  return useQuery({ queryKey, queryFn, placeholderData: keepPreviousData, refetchInterval });
}

/** Gives a function that reads again every query whose key starts with one of these names or keys. */
export function useReread(...keys: (string | string[])[]): () => Promise<void> {
  const queryClient = useQueryClient();
  return async () => {
    await Promise.all(keys.map((key) => queryClient.invalidateQueries({ queryKey: [key].flat() })));
  };
}
