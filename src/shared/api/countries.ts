import { z } from 'zod';
import { ARTICLE_COLLECTIONS } from '../articles/kinds.ts';
import { STORY_FEEDS } from '../feeds/kinds.ts';
import { TLP_LEVELS } from '../tlp.ts';
import { advice, adviceChange } from './advice.ts';
import { mapEvent } from './feeds.ts';
import { siteFields, tripFields } from './watches.ts';

const site = siteFields.extend({ id: z.string() });
const trip = tripFields.extend({ id: z.string() });

export const nearbyEvent = mapEvent.omit({ arrivedAt: true }).extend({
  latitude: z.number().nullable(),
  longitude: z.number().nullable(),
  source: z.string(),
  distanceKm: z.number().describe('From the place asked about. Around a country, 0 means inside it'),
});
export type NearbyEvent = z.infer<typeof nearbyEvent>;

const countryNews = z.object({
  collection: z.enum(STORY_FEEDS),
  id: z.string(),
  title: z.string(),
  date: z.string(),
  source: z.string(),
  link: z.string().nullable(),
});
export type CountryNews = z.infer<typeof countryNews>;

export const countryArticle = z.object({
  collection: z.enum(ARTICLE_COLLECTIONS),
  id: z.string(),
  subSection: z.string(),
  title: z.string(),
  draft: z.boolean(),
  tlp: z.enum(TLP_LEVELS),
  updatedAt: z.string(),
});
export type CountryArticle = z.infer<typeof countryArticle>;

export const countryReport = z.object({
  code: z.string(),
  name: z.string(),
  /** Without distant islands and exclaves. Longitudes run past ±180 for a country that crosses the antimeridian. */
  bounds: z.object({ south: z.number(), west: z.number(), north: z.number(), east: z.number() }),
  advice: z.array(advice),
  adviceChanges: z.array(adviceChange),
  nearKm: z.number().describe('How far beyond its borders and shores events are sought'),
  events: z.array(nearbyEvent),
  news: z.array(countryNews),
  articles: z.array(countryArticle),
  /** Null when the watchlist is above the caller's TLP ceiling. */
  ours: z
    .object({
      watchId: z.string().nullable(),
      sites: z.array(site),
      trips: z.array(trip).describe('Those that have not yet left the country'),
    })
    .nullable(),
});
export type CountryReport = z.infer<typeof countryReport>;
