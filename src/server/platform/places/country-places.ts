import { distance as editDistance } from 'fastest-levenshtein';
import { distanceKm, type Position } from '#shared/distance.ts';
import { type Gazetteer, placeKey, type Town, withoutKind } from './gazetteer.ts';

/** A position this close to a town's centre is in the town. */
const TOWN_KM = 15;
const CITY_KM = 30;
const CITY_PEOPLE = 1_000_000;
/** A town of this size is meant by its name, even if a province elsewhere has the same. */
const WELL_KNOWN_PEOPLE = 200_000;
/** Only names of at least this length are matched with one letter wrong. */
const LEAST_FOR_VARIANTS = 6;

const DIRECTIONS: Record<string, string> = {
  northern: 'north',
  nord: 'north',
  southern: 'south',
  sud: 'south',
  eastern: 'east',
  western: 'west',
};
const DIRECTION = /^(north|south|east|west|central|upper|lower)$/;

/** Regions that travel advice often names and the gazetteer lacks, with the provinces that they lie in. */
const WIDER_REGIONS: Record<string, Record<string, string[]>> = {
  IN: { Kashmir: ['Jammu and Kashmir'] },
  IQ: { Kurdistan: ['Duhok', 'Erbil', 'Sulaymaniyah'] },
  NG: { 'Niger Delta': ['Bayelsa', 'Delta', 'Rivers'] },
  PH: { Mindanao: ['Caraga', 'Davao', 'in Muslim Mindanao', 'Soccsksargen', 'Zamboanga'] },
  UA: { Donbas: ['Donetsk', 'Luhansk'] },
};

/** What a name may stand for in one country. */
export interface Named {
  towns: Town[];
  /** Provinces by their name, and districts by their province's and their own. */
  divisions: string[];
}

/** The towns, provinces and districts of one country. */
export interface CountryPlaces {
  called(name: string): Named | undefined;
  /** A province that is spelled with one letter different: Baluchistan for Balochistan. */
  calledNearly(name: string): Named | undefined;
  /** The province and district of the nearest town, since the gazetteer has no outlines of provinces. */
  divisionsAt(position: Position): string[];
}

export function divisionsOfTown({ divisions: [province = '', district] }: Town): string[] {
  return district ? [province, `${province}/${district}`] : [province];
}

export function isInTown(position: Position, town: Town): boolean {
  return distanceKm(position, town) <= (town.population >= CITY_PEOPLE ? CITY_KM : TOWN_KM);
}

export function isDirection(word: string): boolean {
  return DIRECTION.test(plainWords(word).join(''));
}

function plainWords(name: string): string[] {
  return name
    .split(/[\s-]+/)
    .map(placeKey)
    .map((word) => (Object.hasOwn(DIRECTIONS, word) ? (DIRECTIONS[word] ?? word) : word));
}

function keyOf(name: string): string {
  return plainWords(name).join('');
}

function add<Value>(groups: Map<string, Set<Value>>, key: string, value: Value): void {
  groups.set(key, (groups.get(key) ?? new Set<Value>()).add(value));
}

export function placesOfCountry(gazetteer: Gazetteer, code: string): CountryPlaces {
  const all = gazetteer.inCountry(code);
  const towns = new Map<string, Set<Town>>();
  const cells = new Map<string, Set<Town>>();
  const divisionNames = new Map<string, string>();
  for (const town of all) {
    add(towns, keyOf(town.foundAs), town);
    add(cells, `${Math.floor(town.latitude)} ${Math.floor(town.longitude)}`, town);
    for (const [at, id] of divisionsOfTown(town).entries()) divisionNames.set(id, town.divisions[at] ?? '');
  }

  const provinces = new Map<string, Set<string>>();
  const districts = new Map<string, Set<string>>();
  for (const [id, name] of divisionNames) {
    const words = plainWords(withoutKind(name));
    add(id === name ? provinces : districts, words.join(''), id);
    // "Sinai" is North Sinai and South Sinai.
    const rest = words.filter((word) => !DIRECTION.test(word)).join('');
    if (id === name && rest.length > 3) add(provinces, rest, id);
  }

  for (const [region, parts] of Object.entries(WIDER_REGIONS[code] ?? {})) {
    for (const id of parts.flatMap((part) => [...(provinces.get(keyOf(part)) ?? [])]))
      add(provinces, keyOf(region), id);
  }

  function called(name: string): Named | undefined {
    const key = keyOf(name);
    if (!key) return undefined;
    const namesakes = [...(towns.get(key) ?? [])];
    const wholes = [...(provinces.get(key) ?? [])];
    if (wholes.length > 0) {
      const isMeant = (town: Town): boolean =>
        wholes.includes(town.divisions[0] ?? '') || town.population >= WELL_KNOWN_PEOPLE;
      return { towns: namesakes.filter(isMeant), divisions: wholes };
    }
    // If a town and a district share a name, the town is meant.
    const divisions = namesakes.length > 0 ? [] : [...(districts.get(key) ?? [])];
    return namesakes.length + divisions.length > 0 ? { towns: namesakes, divisions } : undefined;
  }

  function calledNearly(name: string): Named | undefined {
    const key = keyOf(name);
    const near =
      key.length < LEAST_FOR_VARIANTS
        ? undefined
        : [...provinces].find(([other]) => editDistance(key, other) === 1);
    return near && { towns: [], divisions: [...near[1]] };
  }

  function divisionsAt(position: Position): string[] {
    const [north, east] = [Math.floor(position.latitude), Math.floor(position.longitude)];
    const around = [-1, 0, 1].flatMap((up) =>
      [-1, 0, 1].flatMap((right) => [...(cells.get(`${north + up} ${east + right}`) ?? [])]),
    );
    let [nearest, least]: [Town | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (const town of around.length > 0 ? around : all) {
      const km = distanceKm(position, town);
      if (km < least) [nearest, least] = [town, km];
    }
    return nearest ? divisionsOfTown(nearest) : [];
  }

  return { called, calledNearly, divisionsAt };
}
