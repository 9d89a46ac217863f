import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import type { AdviceChange } from '#shared/api/advice.ts';
import { countryName } from '#shared/countries/countries.ts';

/** 'Italy: US advice raised to Level 3: Reconsider Travel (was Level 2)'. */
export function changeTitle(change: AdviceChange, area: string): string {
  const { government, country, fromWording, toWording } = change;
  const place = area || countryName(country);
  const [was] = fromWording.split(':');
  return `${place}: ${ADVICE_NAMES[government]} ${direction(change)} to ${toWording} (was ${was})`;
}

function direction({ from, to }: AdviceChange): string {
  if (from === to) return 'changed';
  return to > from ? 'raised' : 'lowered';
}
