import { z } from 'zod';
import { parseDate } from '#server/sources/reading/dates.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';

const inUtc = z.union([z.iso.datetime(), z.iso.date()]);
const CLOCK = /\d:\d\d/;
const MIDNIGHT = 'T00:00:00.000Z';

/** The item's dates that can be read, but are not ISO 8601 in UTC, rewritten so. */
export function utcDates(collection: FeedCollection, item: Fields): Fields {
  const dates: Fields = {};
  for (const field of collection === 'scraped_events' ? ['event_date', 'endsAt'] : ['date']) {
    const written = item[field];
    if (typeof written !== 'string' || inUtc.safeParse(written).success) continue;
    const moment = parseDate(written);
    // A day stays a day, rather than gain a time that nobody gave.
    if (moment) dates[field] = CLOCK.test(written) ? moment : moment.replace(MIDNIGHT, '');
  }
  return dates;
}
