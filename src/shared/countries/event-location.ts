import type { Position } from '../distance.ts';
import { countryByCodeOrName, findCountry } from './countries.ts';
import { countryAt } from './country-at.ts';
import { countryNameKey } from './country-name-key.ts';
import { kmToOutline, outlineOf } from './outline.ts';
import placeNames from './place-names.json' with { type: 'json' };
import { readCountry, stateOf } from './read-country.ts';

/** A named country further than this from the position is ignored. Earthquakes are named after coasts this far away. */
const REACH_KM = 400;
/** Two names are two countries only if both are this close to the position. "Gaza, Mozambique" is one province. */
const PAIR_KM = 1000;
const LONGEST = 1000;

/** The place is only a landmark: "12 km SW of Tecate", "Near the border". */
const LANDMARK = /\d ?(km|mi|miles)\b|\b(near|off|border|(north|south|east|west) of)\b/i;
const BEFORE_THE_NAME = /^(.* (of|in) |(near|off|offshore|(north|south|east|west|central)\w*) )(the )?/i;
const AFTER_THE_NAME = /( (islands?|is\.|border|region))+$/i;

/** From a state's or province's name to its country. US states are also listed under their postal codes. */
const STATES = new Map(
  Object.entries(placeNames.states).flatMap(([area, name]) => {
    const [country = '', code = ''] = area.split('-');
    return (country === 'US' ? [countryNameKey(name), code] : [countryNameKey(name)]).map((key) => [
      key,
      country,
    ]);
  }),
);

/**
 * The countries of an event, from the place that its source names and from its position. The name wins, since the
 * outlines are accurate only to a few kilometres. Of several, the one under the position comes first.
 */
export function countriesOfLocation(location: string, position: Position | null): string[] {
  const beneath = position && countryAt(position);
  const parts = location
    .slice(0, LONGEST)
    .split(/[,;()]/)
    .map((part) => part.trim())
    .filter(Boolean);
  const named = listed(parts, position) ?? endingIn(parts, position, beneath);
  if (!beneath) return named;
  if (named.length === 0 || named.includes(beneath)) return [...new Set([beneath, ...named])];
  return LANDMARK.test(location) ? [...named, beneath] : named;
}

/** "Ethiopia, Kenya and Somalia", but neither "Georgia, United States" nor "Hong Kong, China". */
function listed(parts: string[], position: Position | null): string[] | null {
  const names = parts.flatMap((part) => (findCountry(part) ? [part] : part.split(/(?:^| )and | ?\/ ?| & /)));
  const codes = names.filter(Boolean).map((name) => findCountry(name)?.code);
  if (codes.length < 2 || !codes.every((code) => code !== undefined)) return null;
  if (codes.length > 2) return [...new Set(codes)];

  const [first = '', second = ''] = codes;
  if (stateOf(first) === second) return [first];
  const isPair = !position || codes.every((code) => isWithinKm(position, code, PAIR_KM));
  return isPair && STATES.get(countryNameKey(names[0] ?? '')) !== second ? [...new Set(codes)] : null;
}

/** The country that an address ends in, by its own name or by a state's: "Lake, Minnesota". */
function endingIn(parts: string[], position: Position | null, beneath: string | null): string[] {
  const last = parts.at(-1) ?? '';
  const bare = last.replace(BEFORE_THE_NAME, '');
  const forms = [
    last,
    last.replace(/ region$/i, ''),
    bare.replace(/ region$/i, ''),
    bare.replace(AFTER_THE_NAME, ''),
  ];
  // With no position to check them against, codes and foreign names could be anything.
  const read = position ? readCountry : findCountry;
  const meanings = forms
    .map((form) => [
      STATES.get(position && form.length === 2 ? form : countryNameKey(form)),
      read(form)?.code,
    ])
    .map((codes) => [...new Set(codes.filter((code) => code !== undefined))])
    .find((codes) => codes.length > 0);
  if (!meanings) return [];
  if (!position) return meanings.length === 1 ? meanings : [];

  if (beneath && meanings.some((code) => code === beneath || code === stateOf(beneath))) return [beneath];
  return meanings.filter((code) => isWithinKm(position, code, REACH_KM)).slice(0, 1);
}

function isWithinKm(position: Position, code: string, km: number): boolean {
  const country = countryByCodeOrName(code);
  return (
    countryAt(position) === code || (country !== null && kmToOutline(outlineOf(country), position, km) <= km)
  );
}
