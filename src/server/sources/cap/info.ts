import type { Position } from '#shared/distance.ts';
import { type EventCategory, SEVERITY_LEVELS } from '#shared/feeds/events.ts';
import { parseDate } from '../reading/dates.ts';
import { categoryOfWords, countriesListed, type EventReport } from '../reading/events.ts';
import { asNumber } from '../reading/json.ts';
import { readLink } from '../reading/links.ts';
import { maybeHtmlToText, plainText } from '../reading/plain-text.ts';
import { centreOf, mostCentral, readPositions } from '../reading/positions.ts';
import { levelOfMagnitude, levelOfWords, magnitudeIn } from '../reading/severity.ts';
import { childrenNamed, textOf, type XmlElement } from '../reading/xml.ts';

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
export function infosOf(alert: XmlElement): XmlElement[] {
  const languageOf = (info: XmlElement): string => value(info, 'language').slice(0, 2).toLowerCase() || 'en';
  const infos = all(alert, 'info');
  const languages = infos.map(languageOf);
  const language = languages.includes('en') ? 'en' : languages[0];
  return infos
    .filter((info) => languageOf(info) === language)
    .sort((one, other) => weight(other) - weight(one));
}

export function reportOf(info: XmlElement, alert: XmlElement): Omit<EventReport, 'key'> {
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

export function value(parent: XmlElement, name: string): string {
  return values(parent, name)[0] ?? '';
}

export function parameter(info: XmlElement, name: string): string {
  const found = all(info, 'parameter').find((one) => value(one, 'valuename').toLowerCase() === name);
  return found ? value(found, 'value') : '';
}
