import type { Fields } from '../fields.ts';
import { countryNameKey } from './country-name-key.ts';
import { COUNTRY_ROWS } from './country-rows.ts';

export interface Country {
  /** ISO 3166-1 alpha-2, and XK for Kosovo. */
  code: string;
  name: string;
  /** Formal and former names, abbreviations, and a few parts that travellers name instead of the country. */
  otherNames: readonly string[];
  /** A place on land, near the middle of the country's population. */
  latitude: number;
  longitude: number;
  /** The GOV.UK travel advice page that covers it, if there is one. */
  govukSlug: string | null;
}

export const COUNTRIES: readonly Country[] = COUNTRY_ROWS.map(
  ([code, name, latitude, longitude, govukSlug, ...otherNames]) => {
    return { code, name, otherNames, latitude, longitude, govukSlug };
  },
);

const COUNTRIES_BY_NAME = new Map(
  COUNTRIES.flatMap((country) =>
    [country.name, ...country.otherNames].map((name) => [countryNameKey(name), country] as const),
  ),
);

/** Matches whole names only, and no ISO codes, since many of those are English words. */
export function findCountry(name: string): Country | null {
  return COUNTRIES_BY_NAME.get(countryNameKey(name)) ?? null;
}

const COUNTRIES_BY_CODE = new Map(COUNTRIES.map((country) => [country.code, country]));

/** For a field that is known to hold a country, where 'NO' is Norway. */
export function countryByCodeOrName(written: string): Country | null {
  return COUNTRIES_BY_CODE.get(written.trim().toUpperCase()) ?? findCountry(written);
}

/** An unknown code is shown as it is. */
export function countryName(code: string): string {
  return countryByCodeOrName(code)?.name ?? code;
}

export function travelAdvicePage(slug: string): string {
  return `https://www.gov.uk/foreign-travel-advice/${encodeURIComponent(slug.toWellFormed())}`;
}

/** A known country's GOV.UK page. For any other name, the trimmed and lower-cased text becomes the page's slug. */
export function travelAdviceAddress(typed: string): string {
  return travelAdvicePage(findCountry(typed)?.govukSlug ?? typed.trim().toLowerCase());
}

/** An event's countries as codes, `country` first. Scripts can store anything in `countries`, so each is checked. */
export function countriesOfEvent({ country, countries }: Fields): string[] {
  const all: unknown[] = [country, ...(Array.isArray(countries) ? countries : [])];
  return [
    ...new Set(
      all.filter(
        (code): code is string => typeof code === 'string' && countryByCodeOrName(code)?.code === code,
      ),
    ),
  ];
}
