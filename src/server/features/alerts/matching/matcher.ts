import type { Document } from '#server/platform/documents/collection.ts';
import type { FeedCollection } from '#shared/feeds/kinds.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import { adviceRule } from './advice.ts';
import { eventRule } from './events.ts';
import { type ItemRule, type Match, type Rule, watchesOf } from './match.ts';
import { newsRule } from './news.ts';
import { createProductFinder } from './products/product-finder.ts';
import { createSupplierFinder } from './suppliers/supplier-finder.ts';
import { victimRule } from './victims.ts';
import { vulnerabilityRule } from './vulnerabilities.ts';

export type MatchedCollection = FeedCollection | 'kev';

const NEWS: readonly MatchedCollection[] = ['cyber_news', 'geo_news', 'travel_advice'];
const PLACES: readonly WatchCollection[] = ['sites', 'trips', 'countries'];

const RULES: { rule: Rule; items: readonly MatchedCollection[]; watches: readonly WatchCollection[] }[] = [
  { rule: eventRule, items: ['scraped_events'], watches: PLACES },
  { rule: adviceRule, items: ['travel_advice'], watches: PLACES },
  { rule: victimRule, items: ['ransomlook_news'], watches: ['suppliers'] },
  { rule: vulnerabilityRule, items: ['kev'], watches: ['products'] },
  { rule: newsRule, items: NEWS, watches: ['keywords', 'suppliers', 'products'] },
];

export interface Matcher {
  /** The collections in which any of the watches could match. */
  collections: MatchedCollection[];
  /** At most one match for each watch: the first, which is the surest. */
  match(collection: MatchedCollection, item: Document): Match[];
}

export async function createMatcher(watchlist: StoredWatch[]): Promise<Matcher> {
  const findSuppliers = await createSupplierFinder(watchesOf(watchlist, 'suppliers'));
  const findProducts = await createProductFinder(watchesOf(watchlist, 'products'));
  const rules: { items: readonly MatchedCollection[]; match: ItemRule }[] = [];
  for (const { rule, items, watches } of RULES) {
    const own = watchlist.filter(({ collection }) => watches.includes(collection));
    if (own.length > 0) rules.push({ items, match: await rule(own, findSuppliers, findProducts) });
  }
  return {
    collections: [...new Set(rules.flatMap(({ items }) => items))],
    match(collection, item) {
      const matches = rules.flatMap(({ items, match }) => (items.includes(collection) ? match(item) : []));
      const firsts = new Map<StoredWatch, Match>();
      for (const match of matches) if (!firsts.has(match.watch)) firsts.set(match.watch, match);
      return [...firsts.values()];
    },
  };
}
