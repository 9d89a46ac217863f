import type { MapEvent } from '#shared/api/feeds.ts';
import type { EventCategory } from '#shared/feeds/events.ts';

/** An empty list shows nothing: it is not the same as 'all'. */
export type CategoryFilter = 'all' | EventCategory[];

export type CategoryCounts = ReadonlyMap<EventCategory, number>;

export function toggleCategory(filter: CategoryFilter, category: EventCategory): CategoryFilter {
  if (filter === 'all') return [category];
  return filter.includes(category) ? filter.filter((other) => other !== category) : [...filter, category];
}

export function filterByCategory(events: MapEvent[], filter: CategoryFilter): MapEvent[] {
  return filter === 'all' ? events : events.filter((event) => filter.includes(event.category));
}

export function countByCategory(events: MapEvent[]): CategoryCounts {
  const counts = new Map<EventCategory, number>();
  for (const { category } of events) counts.set(category, (counts.get(category) ?? 0) + 1);
  return counts;
}
