import { COUNTRIES, type Country, countryByCodeOrName, findCountry } from '#shared/countries/countries.ts';
import { wordsOf } from '#shared/words.ts';

/** Those that no ending below makes. */
const IRREGULAR = `afghan AF, american US, argentine AR, belgian BE, british GB, burmese MM, cypriot CY, czech CZ,
  danish DK, dutch NL, emirati AE, filipino PH, finnish FI, french FR, greek GR, irish IE, kazakh KZ, korean KR,
  lebanese LB, norwegian NO, philippine PH, polish PL, portuguese PT, saudi SA, spanish ES, swedish SE, swiss CH,
  thai TH, turkish TR, uzbek UZ, german DE, somali SO, slovak SK, nigerian NG, nigerien NE`;
const ENDINGS = ['n', 'an', 'ian', 'vian', 'ese', 'i', 'ic'];

const DEMONYMS = new Map<string, Country | null>();
for (const country of COUNTRIES) {
  const name = wordsOf(country.name).join(' ');
  for (const stem of [name, name.replace(/[aeoy]$/, '')]) {
    // Short stems make everyday words, such as "cubic" and "tonic".
    const endings = stem.length > 3 ? ENDINGS : ['an', 'ian'];
    for (const ending of endings) DEMONYMS.set(stem + ending, country);
  }
}
for (const entry of IRREGULAR.split(',')) {
  const [demonym = '', code = ''] = entry.trim().split(' ');
  DEMONYMS.set(demonym, countryByCodeOrName(code));
}

/** The phrase is in lower case, so the question as written decides between "US" and "tell us". */
export function countryCalled(phrase: string, question: string): Country | undefined {
  const isEverydayWord = /^(the )?(us|car)$/.test(phrase);
  if (isEverydayWord && !/\b(US|CAR|the us)\b/.test(question)) return undefined;
  return findCountry(phrase) ?? DEMONYMS.get(phrase) ?? undefined;
}
