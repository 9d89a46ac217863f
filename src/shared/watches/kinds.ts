import type { SeverityLevel } from '../feeds/events.ts';

export const WATCH_COLLECTIONS = [
  'sites',
  'trips',
  'suppliers',
  'products',
  'countries',
  'keywords',
] as const;
export type WatchCollection = (typeof WATCH_COLLECTIONS)[number];

export const DEFAULT_RADIUS_KM = 100;
export const DEFAULT_THRESHOLD: SeverityLevel = 'moderate';

/** What happens at a place this long before a visit still bears on it. */
export const DAYS_BEFORE_LEG = 14;

/** In one request for the catalogue entries that they match. */
export const MOST_PRODUCTS_ASKED = 100;
