import type { EventCategory } from '#shared/feeds/events.ts';
import type { Fields } from '#shared/fields.ts';
import { titleCase } from '#shared/text.ts';
import { webLink } from '#shared/web-link.ts';
import { replyText } from './reading/character-sets.ts';
import { countriesListed, type EventReport, eventItem, gdacsIdentity } from './reading/events.ts';
import { readXmlFeed, type XmlFeedEntry } from './reading/feed.ts';
import { asDate, asFields, asList, asNumber, asText, isJson, readJson } from './reading/json.ts';
import { htmlToText } from './reading/plain-text.ts';
import { geoJsonFeatures, geoJsonPosition, geoRssPosition } from './reading/positions.ts';
import { levelOfWords, magnitudeIn } from './reading/severity.ts';
import { childrenNamed, childText } from './reading/xml.ts';
import { type ParsedItem, recognised, type SourceKind, wrongFormat } from './source-kind.ts';

const PUBLISHER = 'GDACS';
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
  itemSource: PUBLISHER,
  intervalMinutes: 15,
  parse(reply) {
    // The API answers a search that finds nothing with 204 and no body.
    if (reply.body.length === 0)
      return { items: [], warnings: ['The reply is empty: GDACS lists no events.'] };
    const text = replyText(reply);
    if (!isJson(text)) return recognised(readXmlFeed(text, reply.url).entries.map(fromEntry), EXPECTED);

    const features = geoJsonFeatures(readJson(text));
    if (!features) throw wrongFormat(EXPECTED);
    return recognised(features.filter(isEvent).map(fromFeature), EXPECTED);
  },
};

/** The map's list also holds each event's tracks and areas. */
function isEvent(feature: Fields): boolean {
  const shape = asText(asFields(feature.properties).Class);
  return shape === '' || shape === 'Point_Centroid';
}

function fromEntry({ element, title, summary, link, date }: XmlFeedEntry): ParsedItem {
  const value = (name: string): string => asText(childText(element, `gdacs:${name}`));
  const position = geoRssPosition(element);
  const [measure] = childrenNamed(element, 'gdacs:severity');
  return eventItem({
    ...classify(value, asNumber(measure?.attributes.value) ?? magnitudeIn(`${value('severity')} ${title}`)),
    countries: countriesListed(value('country')),
    title: withoutBlanks(title),
    date: asDate(value('fromdate')) ?? date,
    location: withoutBlanks(value('country')),
    description: withoutBlanks(summary),
    position,
    source: PUBLISHER,
    link,
  });
}

function fromFeature(feature: Fields): ParsedItem {
  const event = asFields(feature.properties);
  const summary = htmlToText(asText(event.htmldescription)) || asText(event.description);
  // Every flood is given 'Magnitude 0'.
  const measure = asText(asFields(event.severitydata).severitytext).replace(/^Magnitude 0$/, '');
  const position = geoJsonPosition(feature.geometry);
  const affected = asList(event.affectedcountries).map((country) => asText(asFields(country).iso2));
  const countries = [
    ...countriesListed(asText(event.country)),
    ...affected.filter((code) => /^[A-Z]{2}$/.test(code)),
  ];
  return eventItem({
    ...classify(
      (name) => (event[name] === false ? 'false' : asText(event[name])),
      asNumber(asFields(event.severitydata).severity) ?? magnitudeIn(measure),
    ),
    countries,
    title: withoutBlanks(asText(event.name) || asText(event.description)),
    date: asDate(event.fromdate),
    location: withoutBlanks(asText(event.country)),
    description: withoutBlanks(`${summary} ${measure}`.trim()),
    position,
    source: 'GDACS',
    link: webLink(asFields(event.url).report),
  });
}

/** Lists of countries have a blank for each disputed area: 'Sweden, , Ukraine, ,'. */
function withoutBlanks(text: string): string {
  return text.replace(/,( ?,)+/g, ',').replace(/,$/, '');
}

/** What both formats say under the same names. */
function classify(
  value: (name: string) => string,
  measure: number | null,
): Pick<
  EventReport,
  'key' | 'aliases' | 'category' | 'severity' | 'level' | 'ended' | 'lasting' | 'endedAt' | 'magnitude'
> {
  const type = value('eventtype').toUpperCase();
  const ended = value('iscurrent').toLowerCase() === 'false';
  // An earthquake or its tsunami is "current" for days after it is over.
  const lasting = type !== 'EQ' && type !== 'TS';
  return {
    ...gdacsIdentity(type, value('eventid'), value('eventname')),
    category: CATEGORIES.get(type) ?? 'Other',
    severity: titleCase(value('alertlevel').toLowerCase()),
    level: levelOfWords(value('alertlevel')),
    ended,
    lasting,
    endedAt: lasting && ended ? asDate(value('todate')) : null,
    magnitude: type === 'EQ' ? measure : null,
  };
}
