import { COUNTRIES, countryName } from '#shared/countries/countries.ts';
import { countryNameKey } from '#shared/countries/country-name-key.ts';
import { typedTerms } from '#shared/text-filter.ts';

interface Option {
  value: string;
  label: string;
}

export function countryNames(codes: readonly string[] = []): string {
  return codes.map(countryName).join(', ');
}

export const COUNTRY_OPTIONS: (Option & { keys: string[] })[] = COUNTRIES.map(
  ({ code, name, otherNames }) => ({
    value: code,
    label: name,
    keys: [name, ...otherNames].map(countryNameKey),
  }),
).sort((one, other) => one.label.localeCompare(other.label));

/** Looks in other names too, and puts a country with exactly that name first: Sudan before South Sudan. */
export function countriesMatching(search: string): Option[] {
  const wanted = countryNameKey(search);
  const words = typedTerms(search).map(countryNameKey);
  return COUNTRY_OPTIONS.filter(({ keys }) =>
    keys.some((key) => words.every((word) => key.includes(word))),
  ).sort((one, other) => Number(other.keys.includes(wanted)) - Number(one.keys.includes(wanted)));
}
