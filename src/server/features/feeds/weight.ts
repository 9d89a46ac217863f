import type { SeverityLevel } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { textAt } from '#shared/fields.ts';

/** These are stored, so they must keep their meaning. An event weighs one more for as long as it has not ended. */
const EVENT_WEIGHTS: Record<string, number> = { severe: 2, extreme: 4 };

/** How much an item matters to a brief. It is news when this rises, and never at 0. */
export function weightOf(collection: FeedCollection, item: Fields | undefined): number {
  if (!item) return 0;
  if (collection === 'travel_advice') return item.adviceChange ? 1 : 0;
  if (collection !== 'scraped_events') return 1;
  const weight = EVENT_WEIGHTS[textAt(item, 'level')];
  return weight && item.unverified !== true ? weight + Number(item.ended !== true) : 0;
}

export function levelOfWeight(weight: number): SeverityLevel {
  return weight < 4 ? 'severe' : 'extreme';
}
