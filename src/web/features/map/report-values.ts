import type { FeedItem, StaffReport } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/event-categories.ts';

export type ReportedEvent = FeedItem<'scraped_events'>;

type TypedField = 'title' | 'location' | 'description' | 'link' | 'latitude' | 'longitude' | 'when';

/** A report as its form holds it. `when` is a UTC time without its zone, as a datetime-local input has it. */
export type ReportValues = Record<TypedField, string> & Pick<StaffReport, 'category' | 'level' | 'ended'>;

export function valuesOf(event: Partial<ReportedEvent> = {}): ReportValues {
  return {
    title: event.title ?? '',
    category: EVENT_CATEGORIES.find((category) => category === event.category) ?? 'Other',
    level: event.level ?? 'moderate',
    when: (event.event_date ?? new Date().toISOString()).slice(0, 'YYYY-MM-DDThh:mm'.length),
    latitude: String(event.latitude ?? ''),
    longitude: String(event.longitude ?? ''),
    location: event.location ?? '',
    description: event.description ?? '',
    link: event.link ?? '',
    ended: event.ended ?? false,
  };
}

export function reportOf({ when, latitude, longitude, link, ...rest }: ReportValues): StaffReport {
  return {
    ...rest,
    event_date: `${when}:00Z`,
    latitude: Number(latitude),
    longitude: Number(longitude),
    link: link.trim() || null,
  };
}
