import type { EventCategory, SeverityLevel } from '#shared/feeds/events.ts';
import type { Fields } from '#shared/fields.ts';
import { webLink } from '#shared/web-link.ts';
import { categoryOfWords, eventItem, stormKey } from './reading/events.ts';
import { asDate, asFields, asList, asNumber, asText, replyJson } from './reading/json.ts';
import { geoJsonPosition } from './reading/positions.ts';
import { type ParsedItem, recognised, type SourceKind, wrongFormat } from './source-kind.ts';

const PUBLISHER = 'NASA EONET';
const EXPECTED = 'an EONET event list';
const STORM = /(?:storm|cyclone|hurricane|typhoon|depression) ([a-z-]+)$/i;

const CATEGORIES = new Map<string, EventCategory>([
  ['drought', 'Weather'],
  ['dustHaze', 'Weather'],
  ['earthquakes', 'Geological'],
  ['floods', 'Hydrological'],
  ['landslides', 'Geological'],
  ['severeStorms', 'Weather'],
  ['snow', 'Weather'],
  ['tempExtremes', 'Weather'],
  ['volcanoes', 'Geological'],
  ['waterColor', 'Ecological disaster'],
  ['wildfires', 'Fire'],
]);

/** The lowest value of each level, by unit. The wind speeds are those of a tropical storm, a hurricane and a major one. */
const THRESHOLDS = new Map([
  ['kts', { moderate: 34, severe: 64, extreme: 96 }],
  ['acres', { moderate: 5000, severe: 50_000, extreme: 250_000 }],
]);

export const eonet: SourceKind = {
  label: 'NASA EONET natural events',
  collection: 'scraped_events',
  credit: { text: 'NASA EONET', url: 'https://eonet.gsfc.nasa.gov/' },
  itemSource: PUBLISHER,
  intervalMinutes: 30,
  parse(reply) {
    const json = asFields(replyJson(reply));
    const events = Array.isArray(json.geometry) ? [json] : json.events;
    if (!Array.isArray(events)) throw wrongFormat(EXPECTED);
    return recognised(events.map(asFields).map(fromEvent), EXPECTED);
  },
};

function fromEvent(event: Fields): ParsedItem {
  const title = asText(event.title);
  const type = asText(asFields(asList(event.categories)[0]).id);
  const origins = asList(event.sources).map(asFields);
  const dateOf = (sighting: Fields | undefined): string => asDate(sighting?.date) ?? '';
  const track = asList(event.geometry)
    .map(asFields)
    .sort((one, other) => dateOf(one).localeCompare(dateOf(other)));
  const latest = track.at(-1) ?? {};
  const size = asNumber(latest.magnitudeValue);
  const unit = asText(latest.magnitudeUnit);
  const key = asText(event.id) && `eonet:${asText(event.id)}`;
  const storm = key && stormKey(STORM.exec(title)?.[1] ?? '', dateOf(track[0]).slice(0, 4));

  const item = eventItem({
    ...(storm ? { key: storm, aliases: [key] } : { key }),
    title,
    category: CATEGORIES.get(type) ?? categoryOfWords(title) ?? 'Other',
    severity: size === null ? '' : `${size.toLocaleString('en')} ${unit}`.trim(),
    level: levelOfSize(size, unit),
    date: dateOf(latest) || null,
    // There is no field for the place, but titles end with it: 'Wildfire Thorn, San Diego, California'.
    location: /, (.+)/.exec(title)?.[1] ?? '',
    description: asText(event.description),
    position: geoJsonPosition(latest),
    source: PUBLISHER,
    link: pageOf(origins) ?? webLink(event.link),
    ended: Boolean(event.closed),
    lasting: type !== 'earthquakes',
    endedAt: asDate(event.closed),
  });
  const problem = reasonToSkip(title, type, origins);
  return problem ? { ...item, problem } : item;
}

function levelOfSize(size: number | null, unit: string): SeverityLevel | null {
  const from = THRESHOLDS.get(unit);
  if (size === null || !from) return null;
  return (['extreme', 'severe', 'moderate'] as const).find((level) => size >= from[level]) ?? 'minor';
}

/** Some of an event's links lead to data files. One of those is used only if none leads to a web page. */
function pageOf(origins: Fields[]): string | null {
  const links = origins.flatMap(({ url }) => webLink(url) ?? []);
  return links.find((link) => !/\.(tcw|csv|txt)$/.test(link)) ?? links[0] ?? null;
}

function reasonToSkip(title: string, type: string, origins: Fields[]): string | null {
  if (origins.some(({ id }) => id === 'GDACS')) return 'The event repeats GDACS.';
  if (type === 'seaLakeIce') return 'Sea and lake ice is left off the map.';
  const isPlanned = type === 'wildfires' && /\b(prescribed|rx)\b/i.test(title);
  return isPlanned ? 'Planned burns are left off the map.' : null;
}
