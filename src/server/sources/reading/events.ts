import { findCountry } from '#shared/countries/countries.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import type { Position } from '#shared/distance.ts';
import type { EventCategory, SeverityLevel } from '#shared/feeds/events.ts';
import { cut } from '#shared/text.ts';
import type { ParsedItem } from '../source-kind.ts';
import { UNKNOWN_LEVEL } from './severity.ts';

/** A list of this many recent events or fewer, such as the last hour's earthquakes, may rightly be empty the next time. */
export const SHORT_LIST = 20;

const LINE_LENGTH = 500;
const DESCRIPTION_LENGTH = 4000;

/** What a source says of an event. Its texts are '' when missing. */
export interface EventReport extends Pick<ParsedItem, 'key' | 'aliases' | 'entry'> {
  title: string;
  category: EventCategory;
  severity: string;
  level: SeverityLevel | null;
  date: string | null;
  location: string;
  description: string;
  position: Position | null;
  link: string | null;
  /** Left out by a format that many agencies use. */
  source?: string;
  /** Only where the source states them. */
  countries?: string[];
  ended?: boolean;
  endsAt?: string | null;
  /** It goes on until it is ended, as a flood does and an earthquake does not. */
  lasting?: boolean;
  endedAt?: string | null;
  unverified?: boolean;
  magnitude?: number | null;
}

export function eventItem(report: EventReport): ParsedItem {
  const { key, aliases, entry, position, source, endsAt, unverified, magnitude } = report;
  const countries = beneathFirst(report.countries ?? [], position);
  const fields = {
    title: cut(report.title, LINE_LENGTH) || null,
    category: report.category,
    severity: report.severity || null,
    level: report.level ?? UNKNOWN_LEVEL,
    event_date: report.date,
    location: cut(report.location, LINE_LENGTH) || null,
    description: cut(report.description, DESCRIPTION_LENGTH) || null,
    latitude: position?.latitude ?? null,
    longitude: position?.longitude ?? null,
    link: report.link,
    ended: report.ended ?? false,
    ...(source && { source }),
    ...(countries.length > 0 && { country: countries[0], countries }),
    ...(endsAt !== undefined && { endsAt }),
    ...(report.lasting && { lasting: true }),
    ...(report.endedAt && { endedAt: report.endedAt }),
    ...(unverified && { unverified }),
    ...(typeof magnitude === 'number' && { magnitude }),
  };
  const item = { key, ...(aliases && { aliases }), ...(entry && { entry }), fields };
  if (!key) return { ...item, problem: 'The event has no id.' };
  return position ? item : { ...item, problem: 'The event has no valid position.' };
}

/** Of several countries, the one under the marker comes first. */
function beneathFirst(codes: string[], position: Position | null): string[] {
  const beneath = codes.length > 1 && position ? countryAt(position) : null;
  return [...new Set([...codes.filter((code) => code === beneath), ...codes])];
}

/** The countries in a comma-separated list. It may name a sea area instead. */
export function countriesListed(names: string): string[] {
  return names.split(',').flatMap((name) => findCountry(name)?.code ?? []);
}

/** Until it is named, a storm goes by its number. */
const NUMBER =
  /^(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|.+teen|twenty.*|thirty.*|invest)$/;

/** Every service knows a tropical storm by its name and year, so their reports become one event. */
export function stormKey(name: string, year: string): string | null {
  const letters = name.toLowerCase().replaceAll('-', '');
  const isNamed =
    /^[a-z]{2,}$/.test(letters) &&
    !NUMBER.test(letters.replace(/(?<=.{3})[ec]$/, '')) &&
    !NUMBER.test(letters);
  return isNamed && year ? `storm:${letters}-${year.slice(-2)}` : null;
}

/** The same in GDACS's RSS, JSON and CAP feeds. A cyclone's `name` is written 'FAUSTO-26'. */
export function gdacsIdentity(type: string, id: string, name: string): Pick<ParsedItem, 'key' | 'aliases'> {
  const key = type && id ? `gdacs:${type}${id}` : '';
  const [, storm = '', year = ''] = /^(.+)-(\d\d)$/.exec(name) ?? [];
  const shared = key && type === 'TC' ? stormKey(storm, year) : null;
  return shared ? { key: shared, aliases: [key] } : { key };
}

/** The first match counts, so causes and narrow terms come before their effects and broad ones. */
const CATEGORY_WORDS: readonly [EventCategory, RegExp][] = [
  ['Weather', /\b(fire weather|red flag|cyclone|hurricane|typhoon|tropical (storm|depression))\b/i],
  ['Hydrological', /\b(tsunamis?|flood(s|ing)?|storm surge|high water|dam (break|failure))\b/i],
  ['Geological', /\b((earth)?quakes?|volcan(o|ic)|eruption|(land|mud|rock)slides?|sinkhole)\b|^M ?\d\.\d/i],
  ['Nuclear accidents', /\b(nuclear|radiological|radioactive|radiation (leak|hazard))\b/i],
  ['Explosion', /\b(explosions?|bombing)\b/i],
  ['Fire', /\b((wild|bush|grass)?fires?|blaze)\b/i],
  ['Biological origin', /\b(outbreak|epidemic|pandemic|disease|virus|biological|locusts?)\b/i],
  ['Ecological disaster', /\b(oil spill|pollution|air quality|algal bloom|contamination)\b/i],
  ['Industrial', /\b(hazmat|hazardous materials?|chemical|industrial|gas leak)\b/i],
  ['Critical infrastructure', /\b(outages?|blackout|power (cut|failure)|boil water|bridge collapse)\b/i],
  ['Traffic incident', /\b(crash|collision|derailment|road clos(ed|ure)|traffic|(vehicle|road) accident)\b/i],
  ['Social incident', /\b(protests?|riots?|unrest|shooting|civil disturbance|terror(ism|ist))\b/i],
  [
    'Weather',
    /\b((thunder|snow|wind)?storms?|tornado|blizzard|snow|hail|heat( ?wave)?|winds?|rain(fall)?|fog|frost|drought|avalanches?)\b/i,
  ],
];

/** The category that an English title or label suggests. */
export function categoryOfWords(text: string): EventCategory | null {
  return CATEGORY_WORDS.find(([, words]) => words.test(text))?.[0] ?? null;
}
