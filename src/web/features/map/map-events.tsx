import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo } from 'react';
import type { MapEvent } from '#shared/api/feeds.ts';
import type { Page } from '#shared/api/replies.ts';
import {
  EVENT_CATEGORIES,
  isAtLeast,
  SEVERITY_LEVELS,
  type SeverityLevel,
  wasActive,
} from '#shared/feeds/events.ts';
import { EVENTS } from '#shared/feeds/kinds.ts';
import { api, useReread } from '#web/lib/api.ts';
import { DAY_MS } from '#web/lib/format.ts';
import { MapNotice } from '#web/ui/map/map-popup.tsx';
import {
  type CategoryCounts,
  type CategoryFilter,
  countByCategory,
  filterByCategory,
} from './categories.tsx';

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
  return useReread(['map', 'events'], ['feeds', EVENTS], 'alerts');
}

/** Says when the events are missing or out of date: a bare map would read as a quiet day. */
export function EventsNotice({ query }: { query: MapEventsQuery }): ReactElement | null {
  if (query.isRefetchError) {
    return <MapNotice failure>Failed to refresh map events. Those shown may be out of date.</MapNotice>;
  }
  // A retry puts a query that has never succeeded back to pending.
  if (!query.data && query.errorUpdateCount > 0) {
    return <MapNotice failure>Failed to load map events. Trying again shortly.</MapNotice>;
  }
  return query.data ? null : <MapNotice>Loading map events...</MapNotice>;
}

/** Allows for a browser whose clock is behind, which would see the newest events as being in the future. */
const SLOW_CLOCK_MS = 10 * 60_000;
/** Stands for an empty choice in the address, where a missing parameter means All. */
const NO_CATEGORY = 'none';

export const TIME_WINDOWS = [
  { days: 1, label: 'Last 24 hours' },
  { days: 3, label: 'Last 3 days' },
  { days: 7, label: 'Last 7 days' },
  { days: 30, label: 'Last 30 days' },
];

export interface MapFilter {
  categories: CategoryFilter;
  days?: number;
  /** The lowest level shown. */
  level?: SeverityLevel;
}

/** Invalid parameters are ignored, so a broken link shows more events, never fewer. */
function readFilter(parameters: URLSearchParams): MapFilter {
  const chosen = EVENT_CATEGORIES.filter((category) => parameters.has('category', category));
  return {
    categories: chosen.length > 0 || parameters.has('category', NO_CATEGORY) ? chosen : 'all',
    days: TIME_WINDOWS.find(({ days }) => parameters.has('days', String(days)))?.days,
    level: SEVERITY_LEVELS.find((level) => parameters.has('level', level)),
  };
}

export function categoryParameter(categories: CategoryFilter): string[] {
  if (categories === 'all') return [];
  return categories.length > 0 ? categories : [NO_CATEGORY];
}

function filterByTimeAndLevel(events: MapEvent[], { days, level }: MapFilter, now: number): MapEvent[] {
  if (!days && !level) return events;
  const at = (time: number): string => new Date(time).toISOString();
  const isInWindow = days ? wasActive(at(now - days * DAY_MS), at(now + SLOW_CLOCK_MS)) : () => true;
  return events.filter((event) => isInWindow(event) && (!level || isAtLeast(event.level, level)));
}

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
