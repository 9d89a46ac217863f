import type { Fields } from '#shared/fields.ts';
import { titleCase } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { eventItem, SHORT_LIST } from './reading/events.ts';
import { asDate, asFields, asList, asNumber, asText, replyJson } from './reading/json.ts';
import { geoJsonFeatures, geoJsonPosition } from './reading/positions.ts';
import { gravest, levelOfMagnitude, levelOfWords } from './reading/severity.ts';
import { type ParsedItem, recognised, type SourceKind, wrongFormat } from './source-kind.ts';

const PUBLISHER = 'USGS';
const EXPECTED = 'a USGS earthquake list';

export const usgs: SourceKind = {
  label: 'USGS earthquakes',
  collection: 'scraped_events',
  credit: { text: 'U.S. Geological Survey', url: 'https://earthquake.usgs.gov/' },
  itemSource: PUBLISHER,
  mayEmptyFrom: SHORT_LIST,
  intervalMinutes: 5,
  parse(reply) {
    const features = geoJsonFeatures(replyJson(reply));
    if (!features || (features.length > 0 && !features.some(isQuake))) throw wrongFormat(EXPECTED);
    return recognised(features.map(fromFeature), EXPECTED);
  },
};

function isQuake(feature: Fields): boolean {
  const properties = asFields(feature.properties);
  return 'mag' in properties || 'time' in properties;
}

function fromFeature(feature: Fields): ParsedItem {
  const quake = asFields(feature.properties);
  // Each network that records a quake gives it an id, and the preferred one can change.
  const ids = [asText(feature.id), ...asText(quake.ids).split(',')].map((id) => id.trim()).filter(Boolean);
  const [key = '', ...aliases] = [...new Set(ids)].map((id) => `usgs:${id}`);
  const type = asText(quake.type) || 'earthquake';
  const place = asText(quake.place);
  const magnitude = asNumber(quake.mag);
  const title = asText(quake.title);
  // The title's own rounding is preferred, so that the two never disagree.
  const severity = /^M -?\d+\.\d/.exec(title)?.[0] ?? (magnitude === null ? '' : `M ${magnitude.toFixed(1)}`);

  return eventItem({
    key,
    aliases,
    title: title || [severity || titleCase(type), place].filter(Boolean).join(' - '),
    category: /explosion|blast/i.test(type) ? 'Explosion' : 'Geological',
    severity,
    level: gravest(levelOfMagnitude(asNumber(severity.slice(2)) ?? 0), levelOfWords(asText(quake.alert))),
    magnitude: type === 'earthquake' ? magnitude : null,
    date: asDate(quake.time),
    location: place,
    description: describe(type, quake, asNumber(asList(asFields(feature.geometry).coordinates)[2])),
    position: geoJsonPosition(feature.geometry),
    source: PUBLISHER,
    link: webLink(quake.url),
  });
}

function describe(type: string, quake: Fields, depth: number | null): string {
  const alert = asText(quake.alert);
  const sentences = [
    depth === null || depth <= 0
      ? `${titleCase(type)}.`
      : `${titleCase(type)} at a depth of ${depth.toFixed(1)} km.`,
    alert && `USGS impact alert: ${alert}.`,
    quake.status === 'automatic' && 'Located automatically, and not yet reviewed.',
  ];
  return sentences.filter(Boolean).join(' ');
}
