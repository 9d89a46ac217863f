import { Refusal } from '#server/platform/refusal.ts';
import type { Place } from '#shared/api/places.ts';
import { countryByCodeOrName } from '#shared/countries/countries.ts';
import { distanceKm } from '#shared/distance.ts';
import type { Gazetteer } from './gazetteer.ts';
import { placeKey } from './place-key.ts';
import { REGIONS } from './regions.ts';

/** "Paris" means the one in France, but "Birmingham" could well be either. */
const OVERWHELMING = 10;
/** Namesakes this close together are one city and a part of it. */
const SAME_CITY_KM = 15;
const CANDIDATES_NAMED = 4;

/** For a search field, where the last word may be unfinished. Whole names come first. */
export function suggestPlaces(gazetteer: Gazetteer, typed: string): Place[] {
  const [name = '', ...areas] = partsOf(typed);
  if (placeKey(name).length < 2) return [];
  const places = [...gazetteer.named(name), ...gazetteer.startingWith(name)].filter((place) =>
    areas.every(
      (area) =>
        liesIn(place, area) || areaNamesOf(place).some((known) => placeKey(known).startsWith(placeKey(area))),
    ),
  );
  return [...new Map(places.map((place) => [`${place.latitude} ${place.longitude}`, place])).values()];
}

/** The one city that "Köln", "Paris, France" or "Portland, OR, USA" means. Throws a refusal when there is doubt. */
export function findCity(gazetteer: Gazetteer, written: string): Place {
  const [name = '', ...areas] = partsOf(written);
  const places = gazetteer.named(name).filter((place) => {
    // Elsewhere the gazetteer has no regions, so "Munich, Bavaria, Germany" goes by its country alone.
    const telling = place.country in REGIONS ? areas : areas.slice(-1);
    return telling.every((area) => liesIn(place, area));
  });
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
  return written.split(/[,()]/).filter((part) => part.trim() !== '');
}

function areaNamesOf({ region, country }: Place): string[] {
  return [region, REGIONS[country]?.[region] ?? '', countryByCodeOrName(country)?.name ?? ''];
}

function liesIn(place: Place, area: string): boolean {
  return (
    countryByCodeOrName(area)?.code === place.country ||
    areaNamesOf(place).map(placeKey).includes(placeKey(area))
  );
}
