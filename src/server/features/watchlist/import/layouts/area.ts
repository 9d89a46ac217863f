import { findCity, placeLabel } from '#server/platform/places/find-places.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { countryName } from '#shared/countries/countries.ts';
import { countryAt, standingOf } from '#shared/countries/country-at.ts';
import { readCountry, stateOf } from '#shared/countries/read-country.ts';
import type { Position } from '#shared/distance.ts';
import { degreesOf, kilometresOf } from '../cells/numbers.ts';
import { type Cells, type Conventions, type Reading, withoutBlanks } from './layout.ts';

/** Coordinates count for more than a city. With neither, the area has no position. */
export function readArea(cells: Cells, city: string | undefined, conventions: Conventions): Reading {
  const { headings, decimalMark, gazetteer } = conventions;
  const radiusKm = cells.radiusKm && kilometresOf(cells.radiusKm, headings.radiusKm ?? '', decimalMark);
  const position = positionOf(cells);
  if (position || !city) {
    const country = cells.country && countryCodeOf(cells.country);
    const warning = position && country && checkPosition(position, country);
    return { fields: withoutBlanks({ ...position, radiusKm, country }), warning };
  }

  const place = findCity(gazetteer, [city, cells.state, cells.country].filter(Boolean).join(', '));
  const { latitude, longitude, country } = place;
  return { fields: withoutBlanks({ latitude, longitude, radiusKm, country }), city: placeLabel(place) };
}

function positionOf(cells: Cells): Position | undefined {
  const [latitude, longitude] =
    cells.coordinates && !cells.latitude ? pairOf(cells.coordinates) : [cells.latitude, cells.longitude];
  if (!latitude && !longitude) return undefined;
  if (!latitude || !longitude)
    throw new Refusal('invalid', `${latitude ? 'Longitude' : 'Latitude'} is empty.`);
  return { latitude: degreesOf(latitude, 'Latitude'), longitude: degreesOf(longitude, 'Longitude') };
}

function pairOf(written: string): string[] {
  const readings = [/;|, /, /(?<=[NS]) /i, / /, /,/].map((separator) => written.split(separator));
  const pair = readings.find(({ length }) => length === 2);
  if (!pair) throw new Refusal('invalid', `Coordinates "${written}" are not a pair, such as 14.9, -92.26.`);
  return pair.map((part) => part.trim());
}

/** A text that is no country is given back, for the check of the whole watch to refuse. */
export function countryCodeOf(written: string): string {
  return readCountry(written)?.code ?? written;
}

/**
 * Refuses a position that is not in the country, its territories or its waters.
 * Gives a warning for one that is at sea and would be ashore with another sign.
 */
export function checkPosition(position: Position, country: string): string | undefined {
  if (!readCountry(country)) return undefined;
  const isMeant = (code: string): boolean => code === country || stateOf(code) === country;
  const standing = standingOf(position, isMeant);
  if (standing === 'inside' || standing === 'near') return undefined;

  const mended = mendsOf(position).find(([, other]) => /inside|near/.test(standingOf(other, isMeant) ?? ''));
  const hint = mended && `${mended[0]} ${textOf(mended[1])} is in ${countryName(country)}.`;
  if (standing === 'offshore') return hint && `The position ${textOf(position)} is at sea. ${hint}`;

  const actual = countryAt(position);
  throw new Refusal(
    'invalid',
    `The position ${textOf(position)} is not in ${countryName(country)}, but ${actual ? `in ${countryName(actual)}` : 'at sea'}. ${hint ?? 'Mend the position or the country, or leave the country empty.'}`,
  );
}

/** The usual slips, the likeliest first. */
function mendsOf({ latitude, longitude }: Position): [question: string, mended: Position][] {
  const signs = (north: number, east: number): Position[] => [
    { latitude: north, longitude: -east },
    { latitude: -north, longitude: east },
    { latitude: -north, longitude: -east },
  ];
  const asking = (question: string, positions: Position[]): [string, Position][] =>
    positions.filter((each) => Math.abs(each.latitude) <= 90).map((each) => [question, each]);
  return [
    ...asking('Is a minus sign lost or misplaced?', signs(latitude, longitude)),
    ...asking('Are latitude and longitude swapped?', [{ latitude: longitude, longitude: latitude }]),
    ...asking('Are they swapped, and is a sign wrong?', signs(longitude, latitude)),
  ];
}

function textOf({ latitude, longitude }: Position): string {
  return [latitude, longitude].map((degrees) => Number(degrees.toFixed(5))).join(', ');
}
