import type { EventCategory } from '#shared/feeds/event-categories.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import type { ParsedItem } from '../source-kind.ts';
import { asFields, asList, asNumber } from './json.ts';
import { childrenNamed, childText, type XmlElement } from './xml.ts';

export interface Position {
  latitude: number;
  longitude: number;
}

/** What a source says of an event. Its texts are '' when missing. */
export interface EventReport {
  key: string;
  title: string;
  category: EventCategory;
  severity: string;
  date: string | null;
  location: string;
  description: string;
  position: Position | null;
  source: string;
  link: string | null;
}

export function eventItem(report: EventReport): ParsedItem {
  const { key, position } = report;
  const fields = {
    title: report.title || null,
    category: report.category,
    severity: report.severity || null,
    event_date: report.date,
    location: report.location || null,
    description: report.description || null,
    latitude: position?.latitude ?? null,
    longitude: position?.longitude ?? null,
    source: report.source,
    link: report.link,
  };
  if (!key) return { key, fields, problem: 'The event has no id.' };
  if (!position) return { key, fields, problem: 'The event has no valid position.' };
  return { key, fields };
}

export function readPosition(writtenLatitude: unknown, writtenLongitude: unknown): Position | null {
  const latitude = asNumber(writtenLatitude);
  const longitude = asNumber(writtenLongitude);
  if (latitude === null || longitude === null || Math.abs(latitude) > 90 || Math.abs(longitude) > 360) {
    return null;
  }
  // A storm's track keeps counting past the antimeridian.
  const turn = Math.abs(longitude) > 180 ? Math.sign(longitude) * 360 : 0;
  return { latitude, longitude: longitude - turn };
}

/** The features of a GeoJSON collection, or a lone feature. Null for any other JSON. */
export function geoJsonFeatures(json: unknown): Fields[] | null {
  if (!isFields(json)) return null;
  if (json.type === 'Feature') return [json];
  return Array.isArray(json.features) ? json.features.map(asFields) : null;
}

export function geoJsonPoint(geometry: unknown): Position | null {
  const [longitude, latitude] = asList(asFields(geometry).coordinates);
  return readPosition(latitude, longitude);
}

/** An entry's GeoRSS point, else its W3C Geo one. */
export function geoRssPoint(entry: XmlElement): Position | null {
  const written = childText(entry, 'georss:point');
  const hasDecimalCommas = /^-?\d+(,\d+)?\s+-?\d+(,\d+)?$/.test(written);
  const [latitude, longitude] = (hasDecimalCommas ? written.replaceAll(',', '.') : written).split(/[\s,]+/);
  const [point = entry] = childrenNamed(entry, 'geo:point');
  return (
    readPosition(latitude, longitude) ??
    readPosition(childText(point, 'geo:lat'), childText(point, 'geo:long'))
  );
}
