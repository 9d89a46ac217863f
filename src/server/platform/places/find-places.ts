import type { Place } from '#shared/api/places.ts';
import { type Country, countryByCodeOrName } from '#shared/countries/countries.ts';
import { readCountry, stateOf } from '#shared/countries/read-country.ts';
import { distanceKm } from '#shared/distance.ts';
import { Refusal } from '../refusal.ts';
import { type Gazetteer, placeKey, regionKey, type Town } from './gazetteer.ts';
import { REGIONS } from './regions.ts';

/** A town this many times larger than its namesakes is the one meant. Paris is, and Birmingham is not. */
const OVERWHELMING = 10;
/** Namesakes this close together are one city and a part of it. */
const SAME_CITY_KM = 15;
const CANDIDATES_NAMED = 4;
const LONGEST = 300;

/** What follows a city's name: a state, a province or a country. "Georgia" and "CA" may be either. */
interface Area {
  name: string;
  country: Country | null;
}

/** For a search field, where the last word may be unfinished. Whole names come first. */
export function suggestPlaces(gazetteer: Gazetteer, typed: string): Place[] {
  const [name = '', ...parts] = partsOf(typed);
  if (placeKey(name).length < 2) return [];
  const areas = areasOf(parts);
  const begun = [...gazetteer.named(name), ...gazetteer.startingWith(name)].filter((place) =>
    areas.every(
      (area) =>
        liesIn(place, area) ||
        areaNamesOf(place).some((known) => placeKey(known).startsWith(placeKey(area.name))),
    ),
  );
  const places = begun.length > 0 ? begun : townsCalled(gazetteer, typed);
  return [...new Map(places.map((place) => [`${place.latitude} ${place.longitude}`, place])).values()];
}

/** The one city that "Köln", "Paris, France" or "Portland, OR, USA" means. Throws a refusal when there is doubt. */
export function findCity(gazetteer: Gazetteer, written: string): Place {
  const places = townsCalled(gazetteer, written);
  const [largest] = places;
  if (!largest)
    throw new Refusal(
      'invalid',
      `"${written}" is not a known city. Check its spelling and country, or give coordinates.`,
    );

  const rivals = places.filter(
    (place) =>
      place.population * OVERWHELMING > largest.population && distanceKm(place, largest) > SAME_CITY_KM,
  );
  if (rivals.length === 0) return largest;
  const candidates = [largest, ...rivals].slice(0, CANDIDATES_NAMED).map(placeLabel).join(' or ');
  throw new Refusal(
    'invalid',
    `"${written}" could be ${candidates}. Add its country or state, or give coordinates.`,
  );
}

export function placeLabel({ name, region, country }: Place): string {
  return [name, region, countryByCodeOrName(country)?.name].filter(Boolean).join(', ');
}

function partsOf(written: string): string[] {
  return written.split(/[,;()]| [-–—/] /).filter((part) => part.trim() !== '');
}

/** Without a postal code: "10115 Berlin", "TX 77002". */
function withoutNumbers(part: string): string {
  return part.replace(/\S*\d\S*/g, '');
}

/** Tries the ways to read the text as a name and the areas around it, the likeliest first. */
function townsCalled(gazetteer: Gazetteer, written: string): Town[] {
  const parts = partsOf(written.slice(0, LONGEST));
  const [name = '', ...areas] = parts.map(withoutNumbers).filter((part) => part.trim() !== '');
  const words = name.trim().split(/[\s/]+/);
  const unpunctuated = words
    .slice(1)
    .map((_, index) => [words.slice(0, -index - 1).join(' '), words.slice(-index - 1).join(' '), ...areas]);
  const countryFirst = areas.length > 0 && readCountry(name) ? [[...areas.toReversed(), name]] : [];

  for (const [first = '', ...others] of [parts, [name, ...areas], ...unpunctuated, ...countryFirst]) {
    const named = gazetteer.named(first);
    const around = named.length > 0 ? areasOf(others) : [];
    const towns = named.filter((town) => around.every((area) => liesIn(town, area)));
    if (towns.length > 0) return towns;
  }
  // Elsewhere provinces go by many names, so "Munich, Bayern, Germany" is found by its country alone.
  const last = areasOf(areas).at(-1);
  return gazetteer.named(name).filter((town) => last && !(town.country in REGIONS) && liesIn(town, last));
}

/** A country's name may have commas of its own: "Korea, Republic of". */
function areasOf(parts: string[]): Area[] {
  for (let start = 0; start < parts.length - 1; start++) {
    const name = parts.slice(start).join(',');
    const country = readCountry(name);
    if (country) return [...areasOf(parts.slice(0, start)), { name, country }];
  }
  return parts.map((name) => ({ name, country: readCountry(name) }));
}

function areaNamesOf({ region, country, divisions: [province = ''] }: Town): string[] {
  return [region, REGIONS[country]?.[region] ?? province, countryByCodeOrName(country)?.name ?? ''];
}

function liesIn(town: Town, { name, country }: Area): boolean {
  const isItsCountry = country !== null && [town.country, stateOf(town.country)].includes(country.code);
  return isItsCountry || areaNamesOf(town).some((known) => known && regionKey(known) === regionKey(name));
}
