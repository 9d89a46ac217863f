import { distanceKm, type Position } from '#shared/distance.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { asFields, asList, asNumber } from './json.ts';
import { childText, elementsNamed, textOf, type XmlElement } from './xml.ts';

const RADIANS = Math.PI / 180;

export function readPosition(writtenLatitude: unknown, writtenLongitude: unknown): Position | null {
  const latitude = asNumber(writtenLatitude);
  const longitude = asNumber(writtenLongitude);
  if (latitude === null || longitude === null || Math.abs(latitude) > 90 || Math.abs(longitude) > 360) {
    return null;
  }
  // A storm's longitudes may run past 180 when it crosses the antimeridian.
  const turn = Math.abs(longitude) > 180 ? Math.sign(longitude) * 360 : 0;
  return { latitude, longitude: longitude - turn };
}

/** Pairs of latitude and longitude, separated by spaces or commas. None if any is invalid. */
export function readPositions(written: string, dimensions = 2): Position[] {
  const numbers = written.trim().split(/[\s,]+/);
  const positions: Position[] = [];
  for (let at = 0; at < numbers.length; at += dimensions) {
    const position = readPosition(numbers[at], numbers[at + 1]);
    if (!position) return [];
    positions.push(position);
  }
  return positions;
}

/** The middle of the box around the corners, which may straddle the antimeridian. */
export function centreOf(corners: Position[]): Position | null {
  const [first] = corners;
  if (!first || corners.length === 1) return first ?? null;
  const eastOfFirst = ({ longitude }: Position): number => {
    const angle = (longitude - first.longitude) * RADIANS;
    return Math.atan2(Math.sin(angle), Math.cos(angle)) / RADIANS;
  };
  const latitude = midRange(corners.map((corner) => corner.latitude));
  const centre = readPosition(latitude, first.longitude + midRange(corners.map(eastOfFirst)));
  return centre && { latitude: rounded(centre.latitude), longitude: rounded(centre.longitude) };
}

/** The most central of the places: their geometric centre could lie in a gap between them. */
export function mostCentral(places: Position[]): Position | null {
  const centre = centreOf(places);
  if (!centre) return null;
  return places.reduce((best, place) =>
    distanceKm(place, centre) < distanceKm(best, centre) ? place : best,
  );
}

function midRange(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return ((sorted[0] ?? 0) + (sorted.at(-1) ?? 0)) / 2;
}

function rounded(degrees: number): number {
  return Number(degrees.toFixed(4)) || 0;
}

/** The features of a GeoJSON collection, or a lone feature. Null for any other JSON. */
export function geoJsonFeatures(json: unknown): Fields[] | null {
  if (!isFields(json)) return null;
  if (json.type === 'Feature') return [json];
  return Array.isArray(json.features) ? json.features.map(asFields) : null;
}

/** A point, or the centre of any other shape. */
export function geoJsonPosition(geometry: unknown): Position | null {
  return centreOf(cornersOf(asFields(geometry).coordinates, 3));
}

function cornersOf(coordinates: unknown, nesting: number): Position[] {
  const list = asList(coordinates);
  if (nesting > 0 && Array.isArray(list[0])) return list.flatMap((inner) => cornersOf(inner, nesting - 1));
  const position = readPosition(list[1], list[0]);
  return position ? [position] : [];
}

/** Where an entry's marker goes, in GeoRSS Simple, W3C Geo or GML. A point is preferred to a shape. */
export function geoRssPosition(entry: XmlElement): Position | null {
  const texts = (...names: string[]): string =>
    elementsNamed(entry, ...names)
      .map(textOf)[0]
      ?.trim() ?? '';
  const [w3c = entry] = elementsNamed(entry, 'geo:point');
  const [list] = elementsNamed(entry, 'gml:poslist');
  const listed = list ? readPositions(textOf(list), list.attributes.srsdimension === '3' ? 3 : 2) : [];
  const gmlCorners = elementsNamed(entry, 'gml:pos', 'gml:lowercorner', 'gml:uppercorner');
  return (
    readPoint(texts('georss:point', 'georss:circle')) ??
    readPosition(childText(w3c, 'geo:lat'), childText(w3c, 'geo:long', 'geo:lon')) ??
    readPoint(texts('geo:lat_long')) ??
    centreOf(readPositions(texts('georss:polygon', 'georss:box'))) ??
    mostCentral(readPositions(texts('georss:line'))) ??
    (elementsNamed(entry, 'gml:linestring').length > 0 ? mostCentral(listed) : centreOf(listed)) ??
    centreOf(gmlCorners.flatMap((corner) => readPoint(textOf(corner).trim()) ?? []))
  );
}

/** Ignores a third number, which is a height or a radius. */
function readPoint(written: string): Position | null {
  const hasDecimalCommas = /^-?\d+(,\d+)?\s+-?\d+,\d+$/.test(written);
  const [latitude, longitude] = (hasDecimalCommas ? written.replaceAll(',', '.') : written).split(/[\s,]+/);
  return readPosition(latitude, longitude);
}
