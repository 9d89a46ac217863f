import type { MapEvent } from '#shared/api/feeds.ts';
import {
  EVENT_CATEGORIES,
  isAtLeast,
  SEVERITY_LEVELS,
  type SeverityLevel,
  wasActive,
} from '#shared/feeds/events.ts';
import type { CategoryFilter } from './category-filter.ts';

const DAY_MS = 86_400_000;
/** To a browser whose clock is behind, what has just happened seems to lie ahead. */
const SLOW_CLOCK_MS = 10 * 60_000;
/** In the address, no category at all would read as All. */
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

/** What the address gets wrong is ignored, so a mangled link shows more events, never fewer. */
export function readFilter(parameters: URLSearchParams): MapFilter {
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

export function filterByTimeAndLevel(
  events: MapEvent[],
  { days, level }: MapFilter,
  now: number,
): MapEvent[] {
  if (!days && !level) return events;
  const at = (time: number): string => new Date(time).toISOString();
  const isInWindow = days ? wasActive(at(now - days * DAY_MS), at(now + SLOW_CLOCK_MS)) : () => true;
  return events.filter((event) => isInWindow(event) && (!level || isAtLeast(event.level, level)));
}
