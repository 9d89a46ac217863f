import { z } from 'zod';
import { FEED_COLLECTIONS } from '../feeds/collections.ts';
import { EVENT_CATEGORIES } from '../feeds/event-categories.ts';

// Any field may be missing: the specification gives each a fallback. Collected dates are ISO 8601 in
// UTC, but a pushed item keeps the text that it came with.
const text = z.string().nullish();

export const newsFields = z.looseObject({ title: text, date: text, source: text, link: text, url: text });
export type NewsFields = z.infer<typeof newsFields>;

export const victimFields = z.looseObject({ victim: text, date: text, group: text, link: text });
export type VictimFields = z.infer<typeof victimFields>;

export const eventFields = z.looseObject({
  title: text,
  category: text,
  severity: text,
  event_date: text,
  location: text,
  description: text,
  latitude: z.number().min(-90).max(90).nullish(),
  longitude: z.number().min(-180).max(180).nullish(),
  source: text,
  link: text,
});
export type EventFields = z.infer<typeof eventFields>;

export interface FeedFields {
  cyber_news: NewsFields;
  geo_news: NewsFields;
  travel_advice: NewsFields;
  scraped_events: EventFields;
  ransomlook_news: VictimFields;
}
export type FeedItem<Name extends keyof FeedFields> = FeedFields[Name] & { id: string };

/** The fields whose distinct values a feed's filter offers. `day` is the UTC day of the item's date. */
export const optionField = z.enum(['source', 'group', 'day']);
export type OptionField = z.infer<typeof optionField>;

export const filterOption = z.object({ value: z.string(), count: z.number() });
export type FilterOption = z.infer<typeof filterOption>;

/** Enough to draw a marker. The popup reads the whole event. */
export const mapEvent = z.object({
  id: z.string(),
  title: z.string(),
  category: z.enum(EVENT_CATEGORIES),
  latitude: z.number(),
  longitude: z.number(),
});
export type MapEvent = z.infer<typeof mapEvent>;

export const credit = z.object({ text: z.string(), url: z.string().nullable() });
export type Credit = z.infer<typeof credit>;

/** What every user may know of a source: whom to credit, and why a feed is empty. */
export const sourceStatus = z.object({
  id: z.string(),
  name: z.string(),
  collection: z.enum(FEED_COLLECTIONS),
  credit,
  state: z.enum(['waiting', 'ok', 'unchanged', 'failing']),
  lastSuccessAt: z.string().nullable(),
  lastError: z.string().nullable(),
});
export type SourceStatus = z.infer<typeof sourceStatus>;
