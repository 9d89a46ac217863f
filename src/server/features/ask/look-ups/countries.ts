import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { CountryReport } from '#shared/api/countries.ts';
import { lookUpCountry } from '../../briefs/index.ts';
import { MOST_ITEMS } from './reader.ts';

export async function countryOverview(
  { db }: Platform,
  reader: Reader,
  name: string,
): Promise<CountryReport> {
  const { events, ours, ...report } = await lookUpCountry(db, name, reader);
  return {
    ...report,
    events: events.slice(0, MOST_ITEMS),
    ours: ours && { ...ours, sites: ours.sites.slice(0, MOST_ITEMS), trips: ours.trips.slice(0, MOST_ITEMS) },
  };
}
