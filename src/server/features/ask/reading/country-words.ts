import { type Country, countryByCodeOrName, findCountry } from '#shared/countries/countries.ts';
import { DEMONYMS } from '#shared/countries/demonyms.ts';
import { wordsOf } from '#shared/words.ts';

const BY_DEMONYM = new Map(
  DEMONYMS.map(([word, code]) => [wordsOf(word).join(' '), countryByCodeOrName(code)]),
);

/** The phrase is in lower case, so the question as written decides between "US" and "tell us". */
export function countryCalled(phrase: string, question: string): Country | undefined {
  const isEverydayWord = /^(the )?(us|car)$/.test(phrase);
  if (isEverydayWord && !/\b(US|CAR|the us)\b/.test(question)) return undefined;
  return findCountry(phrase) ?? BY_DEMONYM.get(phrase) ?? undefined;
}
