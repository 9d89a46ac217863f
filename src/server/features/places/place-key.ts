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
  // Modifier letters stand for apostrophes, which people leave out.
  return countryNameKey(name.replace(/[ʻʼʾʿ]/g, '')).replace(
    /\P{ASCII}/gu,
    (letter) => PLAIN[letter] ?? letter,
  );
}

/** Words that say what kind of region it is, which the gazetteer and writers add or leave out as they please. */
export const KINDS_OF_REGION =
  /\b(autonomous|canton|county|counties|departamento|departments?|districts?|divisions?|governorates?|krai|kray|municipality|municipio|oblasts?|peninsula|prefectures?|provinces?|provincia|regions?|regional|republic|states?|territory|wilaya)\b/gi;

/** The same for "Borno State", "State of Borno" and "Borno". */
export function regionKey(name: string): string {
  return placeKey(name.replace(KINDS_OF_REGION, '').replace(/^\s*(of|de|del)\s/i, ''));
}
