import type { EventCategory } from '#shared/feeds/event-categories.ts';
import type { Fields } from '#shared/fields.ts';
import { titleCase } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { eventItem, geoJsonFeatures, geoJsonPoint, geoRssPoint } from './reading/events.ts';
import type { XmlFeedEntry } from './reading/feed.ts';
import { asDate, asFields, asText, isJson, readJson } from './reading/json.ts';
import { htmlToText } from './reading/plain-text.ts';
import { recognised, wrongFormat } from './reading/recognised.ts';
import { replyText } from './reading/reply-text.ts';
import { childText } from './reading/xml.ts';
import { readXmlFeed } from './reading/xml-feed.ts';
import type { Parsed, ParsedItem, Reply, SourceKind } from './source-kind.ts';

const EXPECTED = 'a GDACS event list';

const CATEGORIES = new Map<string, EventCategory>([
  ['EQ', 'Geological'],
  ['VO', 'Geological'],
  ['FL', 'Hydrological'],
  ['TS', 'Hydrological'],
  ['TC', 'Weather'],
  ['DR', 'Weather'],
  ['WF', 'Fire'],
]);

export const gdacs: SourceKind = {
  label: 'GDACS disaster alerts',
  collection: 'scraped_events',
  credit: { text: 'GDACS, European Union', url: 'https://www.gdacs.org/' },
  intervalMinutes: 15,
  parse,
};

function parse(reply: Reply): Parsed {
  // The API answers a search that finds nothing with 204 and no body.
  if (reply.body.length === 0) return { items: [], warnings: ['The reply is empty: GDACS lists no events.'] };
  const text = replyText(reply);
  if (!isJson(text)) return recognised(readXmlFeed(text, reply.url).entries.map(fromEntry), EXPECTED);

  const features = geoJsonFeatures(readJson(text));
  if (!features) throw wrongFormat(EXPECTED);
  return recognised(features.filter(isEvent).map(fromFeature), EXPECTED);
}

/** The map's list also holds each event's tracks and areas. */
function isEvent(feature: Fields): boolean {
  const shape = asText(asFields(feature.properties).Class);
  return shape === '' || shape === 'Point_Centroid';
}

function fromEntry({ element, title, summary, link, date }: XmlFeedEntry): ParsedItem {
  const value = (name: string): string => asText(childText(element, `gdacs:${name}`));
  return eventItem({
    ...classify(value('eventtype'), value('eventid'), value('alertlevel')),
    title: withoutBlanks(title),
    date: asDate(value('fromdate')) ?? date,
    location: withoutBlanks(value('country')),
    description: withoutBlanks(summary),
    position: geoRssPoint(element),
    source: 'GDACS',
    link,
  });
}

function fromFeature(feature: Fields): ParsedItem {
  const event = asFields(feature.properties);
  const summary = htmlToText(asText(event.htmldescription)) || asText(event.description);
  // Every flood is given 'Magnitude 0'.
  const measure = asText(asFields(event.severitydata).severitytext).replace(/^Magnitude 0$/, '');
  return eventItem({
    ...classify(asText(event.eventtype), asText(event.eventid), asText(event.alertlevel)),
    title: withoutBlanks(asText(event.name) || asText(event.description)),
    date: asDate(event.fromdate),
    location: withoutBlanks(asText(event.country)),
    description: withoutBlanks(`${summary} ${measure}`.trim()),
    position: geoJsonPoint(feature.geometry),
    source: 'GDACS',
    link: webLink(asFields(event.url).report),
  });
}

/** Lists of countries have a blank for each disputed area: 'Sweden, , Ukraine, ,'. */
function withoutBlanks(text: string): string {
  return text.replace(/,( ?,)+/g, ',').replace(/,$/, '');
}

function classify(
  type: string,
  id: string,
  level: string,
): { key: string; category: EventCategory; severity: string } {
  const code = type.toUpperCase();
  return {
    key: code && id ? `gdacs:${code}${id}` : '',
    category: CATEGORIES.get(code) ?? 'Other',
    severity: titleCase(level.toLowerCase()),
  };
}
