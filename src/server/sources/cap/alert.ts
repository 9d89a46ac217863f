import type { Position } from '#shared/distance.ts';
import { type EventCategory, SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { parseDate } from '../reading/dates.ts';
import type { EventReport } from '../reading/events.ts';
import { categoryOfWords, countriesListed, eventItem, gdacsIdentity } from '../reading/events.ts';
import { asNumber } from '../reading/json.ts';
import { readLink } from '../reading/links.ts';
import { maybeHtmlToText, plainText } from '../reading/plain-text.ts';
import { centreOf, geoRssPosition, mostCentral, readPositions } from '../reading/positions.ts';
import { levelOfMagnitude, levelOfWords, magnitudeIn } from '../reading/severity.ts';
import { childrenNamed, textOf, type XmlElement } from '../reading/xml.ts';
import type { ParsedItem } from '../source-kind.ts';

interface Message {
  item: ParsedItem;
  /** ISO 8601, or ''. */
  sent: string;
}

/** `entry` is the feed's element that holds the alert, and `address` where the alert itself can be read. */
export function readAlert(alert: XmlElement, address: string | null, entry?: XmlElement): Message {
  const sent = parseDate(value(alert, 'sent')) ?? '';
  const type = value(alert, 'msgtype').toLowerCase();
  const [info = alert] = infosOf(alert);
  const report = reportOf(info, alert);
  const position = report.position ?? (entry ? geoRssPosition(entry) : null);
  const item = eventItem({ ...identityOf(alert, info), ...report, position, link: report.link ?? address });

  const problem = reasonToSkip(value(alert, 'status'), type);
  if (problem) return { sent, item: { ...item, problem } };
  const supersedes = type === 'alert' ? [] : referencesOf(alert);
  if (!item.key || (type !== 'cancel' && supersedes.length === 0)) return { sent, item };
  if (type === 'update' && position) return { sent, item: { ...item, supersedes } };

  // A cancellation, or an update that doesn't repeat the area, leaves the rest of the alert as it was.
  const restated = Object.entries(info === alert ? {} : item.fields).filter(([, field]) => field !== null);
  const fields = type === 'cancel' ? { ended: true } : Object.fromEntries(restated);
  const previewOnly = { title: report.title || `${value(alert, 'msgtype')} of an earlier alert` };
  return { sent, item: { key: item.key, supersedes, onlyAmends: true, fields, previewOnly } };
}

function keyOf(sender: string, identifier: string): string {
  return identifier && `cap:${sender.toLowerCase()},${identifier}`;
}

function identityOf(alert: XmlElement, info: XmlElement): Pick<ParsedItem, 'key' | 'aliases'> {
  const identifier = value(alert, 'identifier');
  // GDACS sends each episode of an event as a new alert that references none.
  const [, type, id] = /^GDACS_([A-Z]+)_(\d+)_/.exec(identifier) ?? [];
  if (type && id) return gdacsIdentity(type, id, parameter(info, 'eventname'));
  return { key: keyOf(value(alert, 'sender'), identifier) };
}

/** Each is 'sender,identifier,sent' (CAP 1.2 §3.2.1), though some senders give only the identifier. */
function referencesOf(alert: XmlElement): string[] {
  const references = value(alert, 'references').replaceAll(', ', ',').split(' ');
  const keys = references.map((reference) => {
    const [first = '', identifier] = reference.split(',');
    return identifier === undefined ? keyOf(value(alert, 'sender'), first) : keyOf(first, identifier);
  });
  return keys.filter(Boolean);
}

function reasonToSkip(status: string, type: string): string | null {
  if (status.toLowerCase() !== 'actual') return `The alert's status is ${status || 'missing'}, not Actual.`;
  return ['alert', 'update', 'cancel'].includes(type)
    ? null
    : 'The message is not an alert, update or cancellation.';
}

/** Folds the messages that reference each other into the last of them, whatever their order in the reply. */
export function resolveChains(messages: Message[]): ParsedItem[] {
  const joined = new Map<string, string>();
  const chainOf = (key: string): string => {
    let head = key;
    for (let next = joined.get(head); next !== undefined; next = joined.get(head)) head = next;
    if (head !== key) joined.set(key, head);
    return head;
  };
  const usable = messages.filter(({ item }) => !item.problem);
  for (const { item } of usable) {
    for (const earlier of item.supersedes ?? []) {
      if (chainOf(earlier) !== chainOf(item.key)) joined.set(chainOf(earlier), chainOf(item.key));
    }
  }

  const chains = new Map<string | ParsedItem, Message[]>();
  for (const message of messages) {
    const name = message.item.problem ? message.item : chainOf(message.item.key);
    const chain = chains.get(name) ?? [];
    chain.push(message);
    chains.set(name, chain);
  }
  return [...chains.values()].map((chain) => inSequence(chain).reduce(followedBy));
}

/** The last message is one that no other replaces, whatever time it gives for its sending. */
function inSequence(chain: Message[]): ParsedItem[] {
  const replaced = new Set(chain.flatMap(({ item }) => item.supersedes ?? []));
  const place = ({ item, sent }: Message): string =>
    [replaced.has(item.key) ? 0 : 1, item.supersedes ? 1 : 0, sent, item.key].join(' ');
  return chain.toSorted((one, other) => (place(one) < place(other) ? -1 : 1)).map(({ item }) => item);
}

function followedBy(earlier: ParsedItem, later: ParsedItem): ParsedItem {
  const keys = new Set([...(earlier.supersedes ?? []), earlier.key, ...(later.supersedes ?? [])]);
  keys.delete(later.key);
  const supersedes = [...keys].sort();
  if (!later.onlyAmends) return { ...later, supersedes };
  return { ...earlier, key: later.key, supersedes, fields: { ...earlier.fields, ...later.fields } };
}

const CATEGORIES = new Map<string, EventCategory>([
  ['geo', 'Geological'],
  ['met', 'Weather'],
  ['safety', 'Risk alert'],
  ['security', 'Social incident'],
  ['rescue', 'Risk alert'],
  ['fire', 'Fire'],
  ['health', 'Biological origin'],
  ['env', 'Ecological disaster'],
  ['transport', 'Traffic incident'],
  ['infra', 'Critical infrastructure'],
  ['cbrne', 'Industrial'],
]);

/** The blocks in English (CAP's default), else in the first language. Those in force come first, gravest first. */
function infosOf(alert: XmlElement): XmlElement[] {
  const languageOf = (info: XmlElement): string => value(info, 'language').slice(0, 2).toLowerCase() || 'en';
  const infos = all(alert, 'info');
  const languages = infos.map(languageOf);
  const language = languages.includes('en') ? 'en' : languages[0];
  return infos
    .filter((info) => languageOf(info) === language)
    .sort((one, other) => weight(other) - weight(one));
}

function reportOf(info: XmlElement, alert: XmlElement): Omit<EventReport, 'key'> {
  const event = value(info, 'event');
  const title = maybeHtmlToText(value(info, 'headline')) || event;
  const description = maybeHtmlToText(value(info, 'description'));
  const instruction = maybeHtmlToText(value(info, 'instruction')).replace(
    /^(none|not applicable|n\/a)$/i,
    '',
  );
  const severity = value(info, 'severity');
  const magnitude = /quake/i.test(event)
    ? (asNumber(parameter(info, 'magnitude').split(' ')[0]) ?? magnitudeIn(`${title} ${description}`))
    : null;
  const areas = all(info, 'area');
  // GDACS describes every area as 'Polygon'.
  const places = areas.flatMap((area) => values(area, 'areadesc')).filter((place) => place !== 'Polygon');
  const starts = [
    value(info, 'onset'),
    parameter(info, 'fromdate'),
    value(info, 'effective'),
    value(alert, 'sent'),
  ];
  const ends = infosOf(alert).map((one) => parseDate(value(one, 'expires')));
  return {
    title,
    category: categoryOfWords(event) ?? CATEGORIES.get(value(info, 'category').toLowerCase()) ?? 'Other',
    severity,
    level: levelOfWords(severity) ?? (magnitude === null ? null : levelOfMagnitude(magnitude)),
    date: starts.map(parseDate).find(Boolean) ?? null,
    location: [...new Set(places)].join('; ') || parameter(info, 'country'),
    countries: countriesListed(parameter(info, 'country')),
    description: `${description}\n${instruction}`.trim(),
    // Often only the block in the original language has the area's shapes.
    position: positionOf(areas) ?? positionOf(all(alert, 'info').flatMap((other) => all(other, 'area'))),
    link: /^(https?:|www\.)/i.test(value(info, 'web')) ? readLink(value(info, 'web'), info.base) : null,
    ended: isAllClear(info),
    endsAt: ends.includes(null) ? null : (ends.sort().at(-1) ?? null),
    magnitude,
  };
}

function weight(info: XmlElement): number {
  if (isAllClear(info)) return -2;
  const level = levelOfWords(value(info, 'severity'));
  return level ? SEVERITY_LEVELS.indexOf(level) : -1;
}

function isAllClear(info: XmlElement): boolean {
  return values(info, 'responsetype').some((type) => type.toLowerCase() === 'allclear');
}

function positionOf(areas: XmlElement[]): Position | null {
  const shapes = areas.flatMap((area) => [
    ...values(area, 'polygon').map((polygon) => readPositions(polygon)),
    ...values(area, 'circle').map((circle) => readPositions(circle, 3)),
  ]);
  return mostCentral(shapes.flatMap((corners) => centreOf(corners) ?? []));
}

/** Some senders leave out CAP's namespace. */
function all(parent: XmlElement, name: string): XmlElement[] {
  return childrenNamed(parent, `cap:${name}`, name);
}

function values(parent: XmlElement, name: string): string[] {
  return all(parent, name)
    .map((element) => plainText(textOf(element)))
    .filter(Boolean);
}

function value(parent: XmlElement, name: string): string {
  return values(parent, name)[0] ?? '';
}

function parameter(info: XmlElement, name: string): string {
  const found = all(info, 'parameter').find((one) => value(one, 'valuename').toLowerCase() === name);
  return found ? value(found, 'value') : '';
}
