import { isDeepStrictEqual } from 'node:util';
import { countriesOfEvent } from '#shared/countries/countries.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import { countriesOfLocation } from '#shared/countries/event-location.ts';
import { readCountry } from '#shared/countries/read-country.ts';
import type { Position } from '#shared/distance.ts';
import type { Fields } from '#shared/fields.ts';
import { textAt } from '#shared/fields.ts';

/** There are 250 countries, so a longer list is of something else. */
const LONGEST_LIST = 500;

/** `country` and `countries` for an event with the given fields laid over the stored ones. */
export function countryFields(given: Fields, stored: Fields): Fields {
  const codes = [...new Set(countriesAfter(given, stored))];
  const { countries } = { ...stored, ...given };
  // A script may have had its own use for the name.
  const isOtherUse = codesIn(countries).length === 0 && !isBlank(countries);
  return { country: codes[0] ?? null, ...(!isOtherUse && { countries: codes }) };
}

function countriesAfter(given: Fields, stored: Fields): string[] {
  const event = { ...stored, ...given };
  const [said, listed] = [codesIn(given.country), codesIn(given.countries)];
  const [first] = said;
  // A script that reads an event, corrects `country` and sends it all back has not chosen the old list.
  const isEcho =
    first !== undefined && !listed.includes(first) && isDeepStrictEqual(given.countries, stored.countries);
  if (listed.length > 0 && !isEcho) return [...said, ...listed];
  if (said.length > 1) return said;

  const hasMoved = event.latitude !== stored.latitude || event.longitude !== stored.longitude;
  const held = hasMoved ? [] : statedEarlier(stored).slice(0, 'countries' in given ? 1 : undefined);
  if (held.length > 1 && (!first || held[0] === first)) return held;

  const named = countriesByPlace(event);
  const lead = first ?? held[0];
  if (!lead) return named;
  return named.includes(lead) ? [lead, ...named] : [lead];
}

/** The stored countries, unless they were only worked out from the place and so should follow it. */
function statedEarlier(stored: Fields): string[] {
  const held = [...new Set([...countriesOfEvent(stored), ...codesIn(stored.countries)])];
  if (held.length === 0) return held;
  const position = positionOf(stored);
  // An event that was stored without `countries` got its country from the outlines alone.
  const wasByOutline = stored.countries === undefined && position !== null && held[0] === countryAt(position);
  return wasByOutline || isDeepStrictEqual(held, countriesByPlace(stored)) ? [] : held;
}

function countriesByPlace(event: Fields): string[] {
  return countriesOfLocation(textAt(event, 'location'), positionOf(event));
}

function positionOf({ latitude, longitude }: Fields): Position | null {
  return typeof latitude === 'number' && typeof longitude === 'number' ? { latitude, longitude } : null;
}

/** The countries in a list, or in a text that names nothing else. */
function codesIn(value: unknown): string[] {
  if (typeof value === 'string') {
    const whole = readCountry(value);
    const parts = value.split(/[,;]/, LONGEST_LIST + 1).filter((part) => part.trim() !== '');
    const codes = whole ? [whole.code] : codesIn(parts);
    return whole || codes.length === parts.length ? codes : [];
  }
  const isListOfTexts =
    Array.isArray(value) && value.length <= LONGEST_LIST && value.every((each) => typeof each === 'string');
  return isListOfTexts ? value.flatMap((name) => readCountry(name)?.code ?? []) : [];
}

function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === '' || isDeepStrictEqual(value, []);
}
