import { type Country, countryByCodeOrName } from './countries.ts';
import { placesAmong } from './homonyms.ts';
import { type Mention, mentionsIn, wordsIn } from './place-mentions.ts';

/**
 * The countries that a text is about, each once, in order: by their names, their people, their cities and their
 * provinces, where those mean nothing else. For the server only: the names are too many for a page.
 */
export function countriesIn(text: string): Country[] {
  const words = wordsIn(text);
  return countriesOf(placesAmong(mentionsIn(words), words));
}

/** Only by their own names, for a text that is known to list countries: "Japanese encephalitis - Chad". */
export function countriesListedIn(text: string): Country[] {
  return countriesOf(mentionsIn(wordsIn(text)).filter(({ kind }) => kind === 'country'));
}

/** For a text that has lost its capitals, and so can only be ruled out. */
export function mayBeAbout(folded: string, countries: Country[]): boolean {
  const mentions = mentionsIn(wordsIn(folded.toUpperCase()));
  return mentions.some(({ area }) => countries.some(({ code }) => area.startsWith(code)));
}

function countriesOf(mentions: Mention[]): Country[] {
  return [...new Set(mentions.flatMap(({ area }) => countryByCodeOrName(area.slice(0, 2)) ?? []))];
}
