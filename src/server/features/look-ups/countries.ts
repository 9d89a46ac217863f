import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { CountryReport } from '#shared/api/countries.ts';
import { type Country, countryByCodeOrName } from '#shared/countries/countries.ts';
import { lookUpCountry } from '../countries/index.ts';
import { itemsMatching, publicUnlessCleared } from '../feeds/index.ts';
import { MOST_ITEMS, type Reader } from './reader.ts';

export function knownCountry(codeOrName: string): Country {
  const country = countryByCodeOrName(codeOrName);
  if (!country) throw new Refusal('not-found', `"${codeOrName}" is not a known country.`);
  return country;
}

export async function countryOverview(
  { db }: Platform,
  { ceiling, publishedOnly }: Reader,
  name: string,
): Promise<CountryReport> {
  const { events, articles, ours, ...report } = await lookUpCountry(db, name, ceiling);
  // The country page is for signed-in users, so its events include what staff reported.
  const allowed = await publicUnlessCleared(itemsMatching(db, 'scraped_events', {}), ceiling)
    .where('id', 'in', ['', ...events.map(({ id }) => id)])
    .select('id')
    .execute();
  return {
    ...report,
    events: events.filter(({ id }) => allowed.some((row) => row.id === id)).slice(0, MOST_ITEMS),
    articles: articles.filter(({ draft }) => !(publishedOnly && draft)),
    ours: ours && { ...ours, sites: ours.sites.slice(0, MOST_ITEMS), trips: ours.trips.slice(0, MOST_ITEMS) },
  };
}
