import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import type { MapEvent } from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import { api } from '#web/lib/api.ts';

const REFRESH_MS = 60_000;
/** A new portal's first collection is usually seconds away. */
const REFRESH_WHILE_EMPTY_MS = 5_000;

export type MapEventsQuery = UseQueryResult<Page<MapEvent>>;

export function useMapEvents(): MapEventsQuery {
  return useQuery({
    queryKey: ['map', 'events'],
    queryFn: () => api.mapEvents(),
    refetchInterval: ({ state }) => (state.data?.items.length ? REFRESH_MS : REFRESH_WHILE_EMPTY_MS),
  });
}

/** For after a report has been made, corrected or withdrawn. */
export function useRereadEvents(): () => Promise<void> {
  const queryClient = useQueryClient();
  return async () => {
    await Promise.all([
      queryClient.invalidateQueries({ queryKey: ['map', 'events'] }),
      queryClient.invalidateQueries({ queryKey: ['feeds', 'scraped_events'] }),
    ]);
  };
}
