import { findCountry } from '#shared/countries/countries.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import type { Position } from '#shared/distance.ts';
import type { EventCategory, SeverityLevel } from '#shared/feeds/events.ts';
import { cut } from '#shared/text.ts';
import type { ParsedItem } from '../source-kind.ts';
import { UNKNOWN_LEVEL } from './severity.ts';

/** A list of recent events this short, such as the last hour's earthquakes, runs out in a quiet spell. */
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

/** The countries in a list that commas divide. It may name a sea area instead. */
export function countriesListed(names: string): string[] {
  return names.split(',').flatMap((name) => findCountry(name)?.code ?? []);
}
