import { EVENT_CATEGORIES } from '#shared/feeds/events.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { EVENT_ROWS } from './event-rows.ts';
import { type Example, exampleIdentity, exampleLink, hoursBefore, scatter } from './example.ts';
import { exampleCyberNews, exampleGeoNews, exampleTravelAdvice } from './news.ts';

/** Invented items for every feed, dated shortly before `now`. */
export function exampleFeeds(now: Date): { [Name in FeedCollection]: Example<Name>[] } {
  return {
    scraped_events: exampleEvents(now),
    cyber_news: exampleCyberNews(now),
    geo_news: exampleGeoNews(now),
    travel_advice: exampleTravelAdvice(now),
    ransomlook_news: exampleVictims(now),
  };
}

const EVENT_HOURS = 6 * 24;

function exampleEvents(now: Date): Example<'scraped_events'>[] {
  const rows = EVENT_CATEGORIES.flatMap((category) => EVENT_ROWS[category].map((row) => ({ category, row })));
  return rows.map(({ category, row: [title, severity, location, latitude, longitude, detail] }, index) => ({
    ...exampleIdentity('event', index),
    title,
    category,
    severity,
    event_date: hoursBefore(now, scatter(index) * EVENT_HOURS),
    location,
    description: `${detail} (Invented example.)`,
    latitude,
    longitude,
    source: 'Example Hazard Watch',
    link: exampleLink('events', index),
  }));
}

const VICTIM_HOURS = 12 * 7 * 24;

/** Most active first. */
const GROUPS = [
  'paper moth',
  'cinder lock',
  'hollow tide',
  'gravel fox',
  'ninth ledger',
  'pale orchard',
  'tin viper',
];

const NAMES = [
  'Alderquay',
  'Brindlemere',
  'Calvenna',
  'Dunmarrow',
  'Elsterwick',
  'Farrowdene',
  'Glenvarry',
  'Harrowmede',
  'Istrelle',
  'Kestermoor',
  'Lorrowby',
  'Marnovale',
  'Norrabeck',
  'Orvendale',
  'Pellamarsh',
  'Quillhaven',
  'Rothenmere',
  'Selvarra',
  'Tarnwhistle',
];

const TRADES = [
  'Freight',
  'Legal',
  'Precision Tools',
  'Foods',
  'Clinics',
  'Credit Union',
  'Plastics',
  'Builders',
];

function exampleVictims(now: Date): Example<'ransomlook_news'>[] {
  // The lists' lengths share no factor, so stepping through both gives every pair once.
  const count = NAMES.length * TRADES.length;
  return Array.from({ length: count }, (_, index) => {
    const place = (index + scatter(index)) / count;
    // Spreads the claims unevenly, with more in recent weeks.
    const age = place ** 1.2 + 0.025 * Math.sin(place * Math.PI * 6);
    return {
      ...exampleIdentity('victim', index),
      victim: `${NAMES[(index * 7) % NAMES.length]} ${TRADES[index % TRADES.length]} (example)`,
      group: GROUPS[Math.floor(scatter(index) ** 2 * GROUPS.length)],
      date: hoursBefore(now, age * VICTIM_HOURS),
      source: 'Example Leak Tracker',
      link: exampleLink('claims', index),
    };
  });
}
