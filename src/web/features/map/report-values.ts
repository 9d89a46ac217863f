import type { FeedItem, StaffReport } from '#shared/api/feeds.ts';
import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';

export type ReportedEvent = FeedItem<'scraped_events'>;

type TypedField = 'title' | 'location' | 'description' | 'link' | 'latitude' | 'longitude' | 'event_date';

/** A report as its form holds it. The date is a UTC time without its zone, as a datetime-local input has it. */
export type ReportValues = Record<TypedField, string> & Pick<StaffReport, 'category' | 'level' | 'ended'>;

export const REPORT_LABELS: Record<keyof ReportValues, string> = {
  title: 'Title',
  category: 'Category',
  level: 'Severity',
  latitude: 'Latitude',
  longitude: 'Longitude',
  location: 'Location',
  event_date: 'Date and time (UTC)',
  description: 'Description',
  link: 'Link',
  ended: 'It has ended',
};

export function valuesOf(event: Partial<ReportedEvent> = {}): ReportValues {
  return {
    title: event.title ?? '',
    category: EVENT_CATEGORIES.find((category) => category === event.category) ?? 'Other',
    level: event.level ?? 'moderate',
    event_date: (event.event_date ?? new Date().toISOString()).slice(0, 'YYYY-MM-DDThh:mm'.length),
    latitude: String(event.latitude ?? ''),
    longitude: String(event.longitude ?? ''),
    location: event.location ?? '',
    description: event.description ?? '',
    link: event.link ?? '',
    ended: event.ended ?? false,
  };
}

export function reportOf({ event_date, latitude, longitude, link, ...rest }: ReportValues): StaffReport {
  return {
    ...rest,
    event_date: `${event_date}:00Z`,
    latitude: Number(latitude),
    longitude: Number(longitude),
    link: link.trim() || null,
  };
}
