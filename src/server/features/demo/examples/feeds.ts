import type { FeedCollection } from '#shared/feeds/kinds.ts';
import { exampleEvents } from './events.ts';
import type { Example } from './example.ts';
import { exampleCyberNews, exampleGeoNews, exampleTravelAdvice } from './news.ts';
import { exampleVictims } from './victims.ts';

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
