import { countryNameKey } from '#shared/countries/country-name-key.ts';
import { oneLine } from '#shared/text.ts';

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
const KINDS_OF_REGION =
  /\b(autonomous|canton|county|counties|departamento|departments?|districts?|divisions?|governorates?|krai|kray|municipality|municipio|oblasts?|peninsula|prefectures?|provinces?|provincia|regions?|regional|republic|states?|territory|wilaya)\b/gi;

/** "Borno" for "Borno State" and "State of Borno". */
export function withoutKind(region: string): string {
  return oneLine(region.replace(KINDS_OF_REGION, '')).replace(/^(of|de|del) /i, '');
}

export function regionKey(name: string): string {
  return placeKey(withoutKind(name));
}
