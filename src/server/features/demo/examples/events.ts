import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import { EVENT_ROWS } from './event-rows.ts';
import { type Example, exampleIdentity, exampleLink, hoursBefore, scatter } from './example.ts';

const SPAN_HOURS = 6 * 24;

export function exampleEvents(now: Date): Example<'scraped_events'>[] {
  const rows = EVENT_CATEGORIES.flatMap((category) => EVENT_ROWS[category].map((row) => ({ category, row })));
  return rows.map(({ category, row: [title, severity, location, latitude, longitude, detail] }, index) => ({
    ...exampleIdentity('event', index),
    title,
    category,
    severity,
    event_date: hoursBefore(now, scatter(index) * SPAN_HOURS),
    location,
    description: `${detail} (Invented example.)`,
    latitude,
    longitude,
    source: 'Example Hazard Watch',
    link: exampleLink('events', index),
  }));
}
