import { useMemo } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import { type CategoryCounts, countByCategory, filterByCategory } from './category-filter.ts';
import { filterByTimeAndLevel, type MapFilter, readFilter } from './map-filter.ts';
import type { MapEventsQuery } from './use-map-events.ts';

const NO_EVENTS: MapEvent[] = [];

interface ShownEvents {
  filter: MapFilter;
  counts: CategoryCounts;
  shown: MapEvent[];
  /** The event that the address names. It is shown whatever the filters say. */
  linked: MapEvent | undefined;
}

export function useShownEvents(query: MapEventsQuery, parameters: URLSearchParams): ShownEvents {
  const events = query.data?.items ?? NO_EVENTS;
  const filter = useMemo(() => readFilter(parameters), [parameters]);
  // A time window moves on with each refresh. Without one, a refresh that changes nothing redraws nothing.
  const now = filter.days ? query.dataUpdatedAt : 0;
  const linkedId = parameters.get('event');

  return useMemo(() => {
    const candidates = filterByTimeAndLevel(events, filter, now);
    const matching = filterByCategory(candidates, filter.categories);
    const linked = events.find(({ id }) => id === linkedId);
    const shown = linked && !matching.includes(linked) ? [...matching, linked] : matching;
    return { filter, counts: countByCategory(candidates), shown, linked };
  }, [events, filter, now, linkedId]);
}
