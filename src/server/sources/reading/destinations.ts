import { findCountry } from '#shared/countries/countries.ts';
import { countryNameKey } from '#shared/countries/country-name-key.ts';
import { readCountry } from '#shared/countries/read-country.ts';

export interface Destination {
  country: string;
  /** The name of a part of the country, or '' for the whole. */
  area: string;
}

/** `findCountry` maps these places to their country, but their advice applies only to themselves. */
const AREAS = new Set(
  `Abu Dhabi, Alaska, Ascension Island, Azores, Balearic Islands, Bali, Barbuda, Canary Islands, Corfu, Corsica,
  Crete, Dubai, England, French West Indies, Galápagos, Galápagos Islands, Gaza, Gaza Strip, Gran Canaria, Hawaii,
  Ibiza, Lanzarote, Madeira, Majorca, Mallorca, Nevis, Northern Ireland, Rhodes, Saba, Sardinia, Scotland, Sicily,
  Sint Eustatius, St Eustatius, Tenerife, Tibet, Tobago, Tristan da Cunha, Wales, West Bank, Zanzibar`
    .split(',')
    .map(countryNameKey),
);

/** Names that only governments' lists of destinations use. */
const OWN_NAMES: readonly [RegExp, string][] = [
  [/^israel\b/i, 'IL'],
  [/^mainland china\b/i, 'CN'],
  [/^french west indies$/i, 'GP'],
  [/^northern marianas$/i, 'MP'],
  [/^sint eustatius$/i, 'BQ'],
  [/^democratic republic of congo\b/i, 'CD'],
  [/^republic of congo\b/i, 'CG'],
];

export function findDestination(name: string): Destination | null {
  return called(name) ?? partsOfOne(name) ?? inOtherWords(name);
}

/** 'Saba and Sint Eustatius' is an area of the Caribbean Netherlands. */
function partsOfOne(name: string): Destination | null {
  const parts = name.split(/,? and |[,&/]/i).map((part) => called(part.trim()));
  const [country, ...others] = new Set(parts.flatMap((part) => part?.country ?? []));
  // 'Korea, Republic of' and 'Guam, United States' name a whole country or territory, despite the comma.
  return country && others.length === 0 && (parts.some((part) => part?.area) || !readCountry(name))
    ? { country, area: name }
    : null;
}

function inOtherWords(name: string): Destination | null {
  const country = readCountry(name);
  return country && { country: country.code, area: '' };
}

/** Also reads 'South Korea (Republic of Korea)' and 'Kingdom of Denmark'. */
function called(name: string): Destination | null {
  const [, outside = '', inside = ''] = /^([^()]+) \(([^()]+)\)$/.exec(name) ?? [];
  for (const form of [name, outside, inside, name.replace(/^(the )?(kingdom|republic|state) of /i, '')]) {
    const country = OWN_NAMES.find(([pattern]) => pattern.test(form))?.[1] ?? findCountry(form)?.code;
    if (country) return { country, area: AREAS.has(countryNameKey(form)) ? form : '' };
  }
  return null;
}
