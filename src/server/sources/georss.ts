import { replyText } from './reading/character-sets.ts';
import { parseDate } from './reading/dates.ts';
import { identifyEntries } from './reading/entry-keys.ts';
import { categoryOfWords, type EventReport, eventItem, SHORT_LIST } from './reading/events.ts';
import { readXmlFeed, type XmlFeedEntry } from './reading/feed.ts';
import { asText } from './reading/json.ts';
import { geoRssPosition } from './reading/positions.ts';
import { levelOfWords, magnitudeIn } from './reading/severity.ts';
import { childrenNamed, childText, textOf } from './reading/xml.ts';
import { type SourceKind, wrongFormat } from './source-kind.ts';

const QUAKE = /quake|^(m[wlb]?|magnitude) ?\d\.\d/i;
const EXACT_TIME = /\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC/;
/** A colour alone is no severity: 'Fire at Red Hill'. */
const STATED_SEVERITY =
  /\b(green|yellow|amber|orange|red)(?= (?!flag)(?:[a-z]+ ){0,2}(?:alert|warning|notification)\b)|(?<=\bseverity: ?)\w+/i;

export const georss: SourceKind = {
  label: 'GeoRSS feed',
  collection: 'scraped_events',
  credit: null,
  mayEmptyFrom: SHORT_LIST,
  intervalMinutes: 15,
  quietDays: 60,
  parse(reply) {
    const feed = readXmlFeed(replyText(reply), reply.url);
    const identify = identifyEntries(feed, reply.url);
    const reports = feed.entries.map((entry) => ({ ...identify(entry), ...reportOf(entry) }));
    if (reports.length > 0 && reports.every(({ position }) => !position)) {
      throw wrongFormat('a feed with positions');
    }
    return { items: reports.map(eventItem), warnings: [] };
  },
};

function reportOf({ element, title, summary, date, link }: XmlFeedEntry): Omit<EventReport, 'key'> {
  const labels = childrenNamed(element, 'category', 'atom:category', 'dc:subject')
    .map((label) => label.attributes.term ?? textOf(label))
    .join(', ');
  const magnitude = QUAKE.test(title) || QUAKE.test(labels) ? magnitudeIn(`${title} ${summary}`) : null;
  const stated = STATED_SEVERITY.exec(`${title}. ${summary}`)?.[0];
  const severity = stated ?? (magnitude === null ? '' : `M ${magnitude.toFixed(1)}`);
  const category = categoryOfWords(title) ?? categoryOfWords(labels) ?? categoryOfWords(summary) ?? 'Other';
  return {
    title: title || summary,
    category: magnitude === null ? category : 'Geological',
    severity,
    level: levelOfWords(severity),
    // A quake's entry is often dated by its last revision.
    date: (magnitude !== null && parseDate(EXACT_TIME.exec(summary)?.[0] ?? '')) || date,
    location: asText(childText(element, 'georss:featurename')),
    description: summary,
    position: geoRssPosition(element),
    link,
    magnitude,
  };
}
