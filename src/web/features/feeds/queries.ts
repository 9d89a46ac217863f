import { keepPreviousData, type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type {
  FeedItem,
  FilterOption,
  OptionField,
  SourceStatus,
  VictimStatistics,
} from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import type { FeedCollection } from '#shared/feeds/collections.ts';
import type { FeedFilter, FeedQuery } from '#web/lib/api/feeds.ts';
import { api } from '#web/lib/api.ts';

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
    // Items that outside scrapers push belong to no source, so no status announces them.
    refetchInterval: ({ state }) => (state.data?.total === 0 ? EAGER_POLL_MS : POLL_MS),
  });
}

export function useFilterOptions(
  collection: FeedCollection,
  field: OptionField,
): UseQueryResult<FilterOption[]> {
  return useQuery({
    queryKey: ['feeds', collection, 'options', field],
    queryFn: async () => (await api.feedOptions(collection, field)).items,
    refetchInterval: POLL_MS,
  });
}

export function useVictimStatistics(filter: FeedFilter): UseQueryResult<VictimStatistics> {
  return useQuery({
    queryKey: ['feeds', 'ransomlook_news', 'statistics', filter],
    queryFn: () => api.victimStatistics(filter),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
}

/**
 * Records a visit, and gives the time of the one before. The answer is kept while the screen is open and
 * for a few minutes after, so that a look at another screen doesn't wipe the marks.
 */
export function useLastVisit(collection: FeedCollection): string | undefined {
  const { data } = useQuery({
    queryKey: ['visits', collection],
    queryFn: () => api.visitFeed(collection),
    staleTime: 'static',
  });
  return data?.previous ?? undefined;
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
    ?.map(({ lastSuccessAt }) => lastSuccessAt)
    .join();
  const previous = useRef(collectedAt);

  useEffect(() => {
    if (previous.current !== undefined && previous.current !== collectedAt) {
      queryClient.invalidateQueries({ queryKey: ['feeds', collection] });
    }
    previous.current = collectedAt;
  }, [queryClient, collection, collectedAt]);
}
