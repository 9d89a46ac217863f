import {
  keepPreviousData,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type {
  FeedItem,
  FilterOption,
  NewItems,
  OptionField,
  SourceStatus,
  VictimStatistics,
} from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import { type FeedCollection, VICTIMS } from '#shared/feeds/kinds.ts';
import type { FeedFilter, FeedQuery } from '#web/lib/api/feeds.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';

const POLL_MS = 60_000;
const EAGER_POLL_MS = 4000;

export function useFeed<Name extends FeedCollection>(
  collection: Name,
  query: FeedQuery,
): UseQueryResult<Page<FeedItem<Name>>> {
  useRereadOnCollection(collection);
  return useQuery({
    queryKey: ['feeds', collection, 'items', query],
    queryFn: () => api.feedItems(collection, query),
    placeholderData: keepPreviousData,
    // Polled, because items pushed through the API change no source's status.
    refetchInterval: ({ state }) => (state.data?.total === 0 ? EAGER_POLL_MS : POLL_MS),
  });
}

export function filterOptionsQuery(
  collection: FeedCollection,
  field: OptionField,
): UseQueryOptions<FilterOption[]> {
  return {
    queryKey: ['feeds', collection, 'options', field],
    queryFn: async () => (await api.feedOptions(collection, field)).items,
    refetchInterval: POLL_MS,
  };
}

export function useVictimStatistics(filter: FeedFilter): UseQueryResult<VictimStatistics> {
  return useSteadyQuery(
    ['feeds', VICTIMS, 'statistics', filter],
    () => api.victimStatistics(filter),
    POLL_MS,
  );
}

/** Which of the rows on screen are new, and how many others are. It is asked again whenever those rows change. */
export function useNewItems(
  collection: FeedCollection,
  query: FeedQuery,
  shown: Page<{ id: string }> | undefined,
): UseQueryResult<NewItems> {
  // From a reader's first visit on, what arrives is new to them.
  useQuery({
    queryKey: ['visits', collection],
    queryFn: () => api.visitFeed(collection),
    staleTime: 'static',
  });
  return useQuery({
    queryKey: ['feeds', collection, 'new', query, shown?.total, shown?.items.map(({ id }) => id)],
    queryFn: () => api.newItems(collection, query),
    enabled: shown !== undefined,
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
}

export function useSources(collection: FeedCollection): SourceStatus[] | undefined {
  const { data } = useQuery({
    queryKey: ['sources', 'status'],
    queryFn: api.feedStatus,
    refetchInterval: ({ state }) =>
      state.data?.items.some((source) => source.state === 'waiting') ? EAGER_POLL_MS : POLL_MS,
  });
  return data?.items.filter((source) => source.collection === collection);
}

/** Reads a feed again whenever one of its sources has been collected. */
function useRereadOnCollection(collection: FeedCollection): void {
  const queryClient = useQueryClient();
  const collectedAt = useSources(collection)
    ?.map(({ updatedAt }) => updatedAt)
    .join();
  const previous = useRef(collectedAt);

  useEffect(() => {
    if (previous.current !== undefined && previous.current !== collectedAt) {
      queryClient.invalidateQueries({ queryKey: ['feeds', collection] });
    }
    previous.current = collectedAt;
  }, [queryClient, collection, collectedAt]);
}
