import type { Country } from '#shared/countries/countries.ts';
import { fold } from '#shared/text.ts';
import { wordsOf } from '#shared/words.ts';

const SHORTEST_INDEXED = 3;
/** A name is recognised without these, so a text need not hold them. */
const OPTIONAL_WORDS = ['the', 'and', 'saint'];

/**
 * What to ask a substring index. A text that names the country holds every needle of one of these sets,
 * unless it uses a two-letter abbreviation, which no index can find.
 */
export function nameNeedles({ name, otherNames }: Country): string[][] {
  return [name, ...otherNames]
    .flatMap((each) => {
      const words = wordsOf(each).filter(
        (word) => word.length >= SHORTEST_INDEXED && !OPTIONAL_WORDS.includes(word),
      );
      return /^[A-Z]+$/.test(each) ? [words, [[...fold(each)].join('.')]] : [words];
    })
    .filter((needles) => needles.length > 0);
}

export function hasUnindexedName({ otherNames }: Country): boolean {
  return otherNames.some((name) => name.length < SHORTEST_INDEXED);
}
