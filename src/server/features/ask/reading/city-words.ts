import type { Gazetteer } from '#server/platform/places/gazetteer.ts';
import { type Country, countryByCodeOrName } from '#shared/countries/countries.ts';
import { isFiller, isName } from './vocabulary.ts';

const LEAST_PEOPLE = 100_000;
/** Manila is a city before it is an envelope, but Reading and Mobile are everyday words first. */
const LEAST_PEOPLE_OF_A_WORD = 1_000_000;

export interface City {
  /** As the question has it, in lower case. */
  phrase: string;
  country: Country;
}

/** The largest city of that name, if it is one that people travel to. */
export function cityCalled(gazetteer: Gazetteer, phrase: string): City | undefined {
  const words = phrase.split(' ');
  const [largest] = words.every(isFiller) || phrase.length < 4 ? [] : gazetteer.named(phrase);
  const least = words.length > 1 || isName(phrase) ? LEAST_PEOPLE : LEAST_PEOPLE_OF_A_WORD;
  const country = largest && largest.population >= least && countryByCodeOrName(largest.country);
  return country ? { phrase, country } : undefined;
}
