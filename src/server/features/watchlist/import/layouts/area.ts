import { findCity, placeLabel } from '#server/platform/places/find-places.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Position } from '#shared/distance.ts';
import { degreesOf, kilometresOf } from '../cells/numbers.ts';
import { checkPosition, countryCodeOf } from './in-country.ts';
import { type Cells, type Column, type Conventions, type Reading, withoutBlanks } from './layout.ts';

export const COUNTRY_HEADINGS =
  'country, country code, country name, country/region, iso, iso code, land, pays, pais';
export const CITY_HEADINGS = 'city, town, city name, stadt, ort, ville, ciudad, location, place';

export const AREA_COLUMNS: Record<string, Column> = {
  state: { label: 'State', headings: 'state, province, state/province', importOnly: true },
  country: { label: 'Country', headings: COUNTRY_HEADINGS },
  latitude: { label: 'Latitude', headings: 'latitude, lat, breitengrad, latitud, y' },
  longitude: { label: 'Longitude', headings: 'longitude, lng, lon, long, längengrad, longitud, x' },
  coordinates: {
    label: 'Coordinates',
    headings: 'coordinates, coords, lat/long, lat/lng, lat/lon, gps',
    importOnly: true,
  },
  radiusKm: {
    label: 'Radius (km)',
    headings: 'radius, radius km, radius in km, radius miles, radius mi, radius m, range, distance, km',
  },
};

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
