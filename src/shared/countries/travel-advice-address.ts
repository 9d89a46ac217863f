import { findCountry } from './countries.ts';
import { travelAdvicePage } from './travel-advice-page.ts';

/** A known country's real page. Any other name is trimmed and lower-cased, as specified. */
export function travelAdviceAddress(typed: string): string {
  return travelAdvicePage(findCountry(typed)?.govukSlug ?? typed.trim().toLowerCase());
}
