import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Page } from '#shared/api/replies.ts';
import type { Versioned } from '#shared/api/versions.ts';
import type { Watch } from '#shared/api/watches.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { Range } from '#web/lib/api/request.ts';
import type { WatchFilters } from '#web/lib/api/watchlist.ts';
import { api, useSteadyQuery } from '#web/lib/api.ts';

export function useWatches<Name extends WatchCollection>(
  collection: Name,
  filters: WatchFilters,
  range: Range,
  order?: (one: Watch<Name>, other: Watch<Name>) => number,
): UseQueryResult<Page<Versioned<Watch<Name>>>> {
  async function read(): Promise<Page<Versioned<Watch<Name>>>> {
    if (!order) return api.watches(collection, { ...filters, ...range });
    const all = (await api.allWatches(collection, filters.q)).sort(order);
    return { items: all.slice(range.offset, range.offset + range.limit), total: all.length };
  }
  return useSteadyQuery(['watchlist', collection, filters, range], read);
}

export function useWatchCount(collection: WatchCollection): number | undefined {
  const queryFn = (): Promise<Page<unknown>> => api.watches(collection, { limit: 0 });
  return useQuery({ queryKey: ['watchlist', collection, 'count'], queryFn }).data?.total;
}

/** For after any change, which may also have raised or removed alerts. */
export function useRereadWatches(collection: WatchCollection): () => Promise<void> {
  const queryClient = useQueryClient();
  return () => {
    void queryClient.invalidateQueries({ queryKey: ['alerts'] });
    return queryClient.invalidateQueries({ queryKey: ['watchlist', collection] });
  };
}
