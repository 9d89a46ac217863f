import { COUNTRIES } from '#shared/countries/countries.ts';

export function countryNames(codes: readonly string[] = []): string {
  return codes.map((code) => COUNTRIES.find((country) => country.code === code)?.name ?? code).join(', ');
}
