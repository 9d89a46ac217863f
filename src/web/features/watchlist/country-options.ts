import { COUNTRIES, countryByCodeOrName } from '#shared/countries/countries.ts';

export const COUNTRY_OPTIONS = COUNTRIES.map(({ code, name }) => ({ value: code, label: name })).sort(
  (one, other) => one.label.localeCompare(other.label, 'en'),
);

export function countryName(code: string): string {
  return countryByCodeOrName(code)?.name ?? code;
}
