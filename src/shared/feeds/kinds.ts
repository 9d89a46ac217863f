export const NEWS_COLLECTIONS = ['cyber_news', 'geo_news', 'travel_advice'] as const;
export type NewsCollection = (typeof NEWS_COLLECTIONS)[number];

export const FEED_COLLECTIONS = [...NEWS_COLLECTIONS, 'scraped_events', 'ransomlook_news'] as const;
export type FeedCollection = (typeof FEED_COLLECTIONS)[number];

export const FEED_LABELS: Record<FeedCollection, string> = {
  cyber_news: 'Cyber news',
  geo_news: 'Geopolitical news',
  travel_advice: 'Travel advice',
  scraped_events: 'Map events',
  ransomlook_news: 'Ransomware victims',
};

/** The largest saved reply that a source takes by upload. */
export const MAX_UPLOAD_BYTES = 32 * 2 ** 20;
