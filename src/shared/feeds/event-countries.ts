import { countryByCodeOrName } from '../countries/countries.ts';
import type { Fields } from '../fields.ts';

/** An event's countries as codes, `country` first. Its `countries` may be missing, or be whatever a script keeps there. */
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
