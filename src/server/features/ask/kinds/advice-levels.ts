import { ADVICE_NAMES } from '#server/sources/reading/advisories.ts';
import { government } from '#shared/api/advice.ts';
import { COUNTRIES, countryName } from '#shared/countries/countries.ts';
import { listAdvice } from '../../feeds/index.ts';
import type { Findings } from '../findings.ts';
import type { Asking } from './kind.ts';

const LEVELS = [
  {
    level: 4,
    name: 'do not travel',
    asked: /\b(do not travel|don t travel|no go|against all travel|level 4)\b/,
  },
  { level: 3, name: 'essential travel only', asked: /\b(essential travel|reconsider travel|level 3)\b/ },
];

/** The countries that each government puts at a level. */
export async function aboutAdviceLevels({ platform, question }: Asking): Promise<Findings | null> {
  const { wording, countries } = question;
  const wanted = LEVELS.find(({ asked }) => asked.test(wording));
  if (!wanted || countries.length > 0 || !/\b(countries|where|list|destinations)\b/.test(wording))
    return null;

  const findings: Findings = [];
  for (const each of government.options) {
    const { items } = await listAdvice(platform.db, { government: each, limit: COUNTRIES.length, offset: 0 });
    if (items.length === 0) continue;
    const names = items
      .filter(({ level }) => level === wanted.level)
      .map(({ country }) => countryName(country));
    findings.push({
      text: `${ADVICE_NAMES[each]} is at level ${wanted.level}, ${wanted.name}, for ${names.sort().join('; ') || 'no whole country'}.`,
    });
  }
  return findings.length > 0 ? findings : [{ text: 'The portal holds no government travel advice.' }];
}
