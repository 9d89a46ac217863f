import { countryName } from './countries/countries.ts';
import { isAtLeast, type SeverityLevel } from './feeds/events.ts';
import { WATCH_COLLECTIONS, type WatchCollection } from './watches/kinds.ts';

/** Which alerts a person, a channel or an escalation chain gets. */
export type AlertFilter = {
  watchKinds: WatchCollection[];
  lowestLevel: SeverityLevel;
  /** Empty for all. */
  countries: string[];
};

export const EVERY_ALERT: AlertFilter = {
  watchKinds: [...WATCH_COLLECTIONS],
  lowestLevel: 'minor',
  countries: [],
};

export const FILTER_LABELS: Record<keyof AlertFilter, string> = {
  watchKinds: 'Kinds of watch',
  lowestLevel: 'Lowest level',
  countries: 'In these countries',
};

/** Leaves out any other fields, and fills in those that are missing. */
export function filterOf({
  watchKinds = EVERY_ALERT.watchKinds,
  lowestLevel = EVERY_ALERT.lowestLevel,
  countries = EVERY_ALERT.countries,
}: Partial<AlertFilter> = {}): AlertFilter {
  return { watchKinds, lowestLevel, countries };
}

export interface Filtered {
  watchCollection: WatchCollection | 'sources';
  level: SeverityLevel;
  /** Of the site, traveller or watched country that the alert concerns. */
  countries: string[];
}

/** An alert with no country, such as one on a supplier or on a site at sea, is never held back for its country. */
export function passes(filter: AlertFilter, { watchCollection, level, countries }: Filtered): boolean {
  const isAnywhere = filter.countries.length === 0 || countries.length === 0;
  return (
    isAtLeast(level, filter.lowestLevel) &&
    (watchCollection === 'sources' || filter.watchKinds.includes(watchCollection)) &&
    (isAnywhere || countries.some((country) => filter.countries.includes(country)))
  );
}

const COUNTRIES_NAMED = 3;

/** 'Sites, trips · severe and above · Japan' */
export function describeFilter({ watchKinds, lowestLevel, countries }: AlertFilter): string {
  const kinds = WATCH_COLLECTIONS.filter((kind) => watchKinds.includes(kind));
  const text = [
    kinds.length === WATCH_COLLECTIONS.length ? 'all watches' : kinds.join(', '),
    lowestLevel === 'extreme' ? 'extreme only' : lowestLevel !== 'minor' && `${lowestLevel} and above`,
    countries.length > COUNTRIES_NAMED
      ? `${countries.length} countries`
      : countries.map(countryName).join(', '),
  ]
    .filter(Boolean)
    .join(' · ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}
