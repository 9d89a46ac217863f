import { findCountry } from '#shared/countries/countries.ts';
import { isCapitalised, type Word, wordsIn } from '#shared/countries/place-mentions.ts';
import type { Position } from '#shared/distance.ts';
import { holdsPhrase, wordsOf } from '#shared/words.ts';
import { type CountryPlaces, divisionsOfTown, isDirection, isInTown, type Named } from './country-places.ts';
import { placeKey, withoutKind } from './gazetteer.ts';

const LONGEST_NAME_WORDS = 6;
const KIND_OF_TOWN = /^(city|cities|town|towns)$/;
/** What joins a town to the province that it lies in: "Marawi in Mindanao", "Quibdó (Chocó)". */
const JOINS = /^( city)?(,? \(?|,? in (the )?(\w+ of )?)$/i;

/** A site, or a leg of a trip with the name that someone gave its place. */
export type Spot = Position & { place?: string };

interface Area extends Named {
  /** As the text has it. */
  name: string;
  first: number;
  last: number;
}

/** Reads a text that lists parts of a country, and answers which of the names in it cover a spot. */
export function readAreas(places: CountryPlaces, text: string): (spot: Spot) => string[] {
  const words = wordsIn(text);
  const all = areasIn(places, words);
  const provinces = new Set(all.flatMap(({ divisions }) => divisions));
  const areas = all
    .filter((area, at) => !onlyLocates(area, all[at - 1], words))
    .map((area) => {
      // Of namesakes, the one in a province that the text names, or else the largest.
      const town =
        area.towns.find(({ divisions: [province = ''] }) => provinces.has(province)) ?? area.towns[0];
      return { ...area, town };
    });
  const plain = wordsOf(text);

  return (spot) => {
    const here = areas.some(({ divisions }) => divisions.length > 0) ? places.divisionsAt(spot) : [];
    const names = areas
      .filter(
        ({ town, divisions }) => (town && isInTown(spot, town)) || divisions.some((id) => here.includes(id)),
      )
      .map(({ name }) => name);
    // A village or resort that the gazetteer lacks still matches if the text has the name that the trip gives it.
    const [own = ''] = (spot.place ?? '').split(',');
    const isNamed = holdsPhrase(plain, wordsOf(own)) && !places.called(own) && !isCountry(own);
    return [...new Set(names.length === 0 && isNamed ? [own] : names)];
  };
}

function writtenBetween(words: Word[], first: number, last: number): string {
  return words
    .slice(first, last + 1)
    .map(({ gap, text }, at) => (at === 0 ? text : gap + text))
    .join('');
}

function areasIn(places: CountryPlaces, words: Word[]): Area[] {
  const areas: Area[] = [];
  for (let first = 0; first < words.length; first++) {
    const area = longestFrom(places, words, first);
    if (!area) continue;
    areas.push(narrowed(area, words));
    first = area.last;
  }
  return areas;
}

function longestFrom(places: CountryPlaces, words: Word[], first: number): Area | undefined {
  const start = words[first];
  if (!start?.key || !(isCapitalised(start) || isDirection(start.text))) return undefined;
  for (let last = Math.min(first + LONGEST_NAME_WORDS, words.length) - 1; last >= first; last--) {
    const name = writtenBetween(words, first, last);
    if (/[,:()]/.test(name) || !words[last]?.key || !/\p{Lu}/u.test(name)) continue;
    // "Mexico" is the country, and "Mexico State" a part of it.
    if (isCountry(name) && !kindsAround({ first, last }, words).some(isKindOfRegion))
      return { name, first, last, towns: [], divisions: [] };
    // "Northern Chiapas" is no province called Northern.
    if (
      isDirection(name) &&
      words[last + 1]?.gap !== ', ' &&
      isCapitalised(words[last + 1]) &&
      !isKindOfRegion(words[last + 1]?.key ?? '')
    )
      continue;
    const named = places.called(name) ?? (last === first ? places.calledNearly(name) : undefined);
    if (named) return { ...named, name, first, last };
  }
  return undefined;
}

function isCountry(name: string): boolean {
  return placeKey(findCountry(name)?.name ?? '?') === placeKey(name);
}

function isKindOfRegion(word: string): boolean {
  return word !== '' && withoutKind(word) === '';
}

/** The word after the name, and the one before its "of". */
function kindsAround({ first, last }: Pick<Area, 'first' | 'last'>, words: Word[]): string[] {
  const after = words[last + 1]?.gap === ' ' ? words[last + 1] : undefined;
  const before = words[first - 1]?.key === 'of' ? words[first - 2] : undefined;
  return [after?.key ?? '', before?.key ?? ''];
}

/** "The city of Oaxaca" is not the state. */
function narrowed(area: Area, words: Word[]): Area {
  const isTown = area.towns.length > 0 && kindsAround(area, words).some((word) => KIND_OF_TOWN.test(word));
  return isTown ? { ...area, divisions: [] } : area;
}

/** Whether a province is named only to locate the place before it, as in "Marawi in Mindanao". */
function onlyLocates(area: Area, before: Area | undefined, words: Word[]): boolean {
  if (!before) return false;
  const between =
    words
      .slice(before.last + 1, area.first)
      .map(({ gap, text }) => gap + text)
      .join('') + words[area.first]?.gap;
  const around = [
    ...before.towns.flatMap(divisionsOfTown),
    ...before.divisions.map((id) => id.split('/')[0]),
  ];
  return JOINS.test(between) && area.divisions.some((id) => around.includes(id));
}
