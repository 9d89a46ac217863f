import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Country } from '#shared/countries/countries.ts';
import { countriesIn } from '#shared/countries/countries-in.ts';
import { type FoundItem, findEvents } from './look-ups/feeds.ts';
import { MOST_ITEMS } from './look-ups/reader.ts';

export type FoundEvent = FoundItem<'scraped_events'>;
type Query = Omit<Parameters<typeof findEvents>[2], 'country' | 'text'> & { text: string[] };

export const newestFirst = (one: FoundEvent, other: FoundEvent): number => other.time.localeCompare(one.time);

/** An event on the open sea has no country, so it counts where its title or its place names one. */
export async function eventsIn(
  platform: Platform,
  reader: Reader,
  country: Country | undefined,
  query: Query,
): Promise<{ events: FoundEvent[]; isComplete: boolean }> {
  const inside = await findEvents(platform, reader, { ...query, country: country?.code, limit: MOST_ITEMS });
  if (!country) return { events: inside.items, isComplete: inside.total <= MOST_ITEMS };

  const naming = await findEvents(platform, reader, {
    ...query,
    text: [...query.text, country.name],
    limit: MOST_ITEMS,
  });
  const offshore = naming.items.filter(
    (event) => !event.country && countriesIn(`${event.title}; ${event.location}`).includes(country),
  );
  return {
    events: [...inside.items, ...offshore].sort(newestFirst),
    isComplete: Math.max(inside.total, naming.total) <= MOST_ITEMS,
  };
}
