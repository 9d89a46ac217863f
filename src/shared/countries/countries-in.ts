import { COUNTRIES, type Country } from './countries.ts';
import { countryNameKey } from './country-name-key.ts';

const WORD = /(?:\p{Lu}\.){2,}|[\p{L}\p{M}\p{N}]+/gu;
const LONGEST_NAME_WORDS = 8;

/** Longer names that hold a country's name and mean something else. */
const OTHER_THINGS = `New Mexico, New Jersey, Jersey City, New England, New South Wales, Prince of Wales,
  Princess of Wales, New Britain, New Ireland, New Guinea, Gulf of Guinea, Gulf of Mexico, Gulf of America,
  Gulf of Oman, Sea of Japan, South China Sea, East China Sea, Inner Mongolia, Niger Delta, Niger State, Lake Chad,
  Benin City, Guinea Pig, Guinea Pigs, Guinea Worm, Latin America, North America, South America, Central America,
  Emirates Airline, Rhodes Scholar`;

interface Name {
  country: Country | null;
  /** 'US' and 'CAR' are everyday words unless they are in capitals. */
  isAbbreviation: boolean;
}

const NAMES = new Map<string, Name>();
for (const other of OTHER_THINGS.split(','))
  NAMES.set(countryNameKey(other), { country: null, isAbbreviation: false });
for (const country of COUNTRIES) {
  for (const name of [country.name, ...country.otherNames]) {
    NAMES.set(countryNameKey(name), { country, isAbbreviation: /^[A-Z]+$/.test(name) });
  }
}

/** The countries that a text names, each once, in order. Whole capitalised words count, and the longest name wins. */
export function countriesIn(text: string): Country[] {
  const words = [...text.matchAll(WORD)];
  const found = new Set<Country>();
  let readTo = 0;
  for (const [at, { 0: first, index: start }] of words.entries()) {
    if (start < readTo || !/^\p{Lu}/u.test(first)) continue;
    const ends = words.slice(at, at + LONGEST_NAME_WORDS).map((word) => word.index + word[0].length);
    for (const end of ends.reverse()) {
      const name = nameOf(text.slice(start, end), text.charAt(end));
      if (!name) continue;
      if (name.country) found.add(name.country);
      readTo = end;
      break;
    }
  }
  return [...found];
}

function nameOf(written: string, next: string): Name | undefined {
  const name = NAMES.get(countryNameKey(written));
  // 'the South. Sudan' is not one name, though 'St. Lucia' and 'Korea, Republic of' are.
  const isBroken = /[;:!?]|\p{Ll}{3}\. /u.test(written) || (written.includes(',') && name?.country === null);
  if (isBroken) return undefined;
  if (!name?.isAbbreviation) return name;
  return /^[A-Z.]+$/.test(written.replace(/^the /i, '')) && next !== '$' ? name : undefined;
}
