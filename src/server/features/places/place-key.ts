import { countryNameKey } from '#shared/countries/country-name-key.ts';

/** Letters that Unicode does not split into a plain one and an accent. */
const PLAIN: Record<string, string> = {
  æ: 'ae',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ł: 'l',
  ø: 'o',
  œ: 'oe',
  þ: 'th',
};

/** The gazetteer is sorted by this, so a change here needs scripts/places/build.ts to be run again. */
export function placeKey(name: string): string {
  return countryNameKey(name).replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);
}
