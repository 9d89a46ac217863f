import type { MapEvent } from '../api/feeds.ts';

/** Tells whether an event was going on at some time in the span. One without a date counts from when it arrived. */
export function wasActive(from: string, to: string): (event: MapEvent) => boolean {
  return ({ date, arrivedAt, ongoing, activeUntil = '' }) => {
    const start = arrivedAt ?? date;
    return start <= to && (ongoing === true || start >= from || activeUntil >= from);
  };
}
