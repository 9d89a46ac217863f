import { inSlices } from '#server/platform/pacing.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import { keywordRule } from './keyword-rule.ts';
import { placeRule } from './place-rule.ts';
import { productRule } from './products/product-rule.ts';
import type { Match, MatchedCollection, MatchItem, Rule, WatchIndex } from './rule.ts';
import { supplierRule } from './suppliers/supplier-rule.ts';

const RULES: Record<WatchCollection, Rule> = {
  sites: placeRule,
  trips: placeRule,
  suppliers: supplierRule,
  products: productRule,
  countries: placeRule,
  keywords: keywordRule,
};

/** Some watches, indexed for matching. Changing one costs the same however many others there are. */
export interface Matcher {
  get(seq: number): StoredWatch | undefined;
  /** Adds or replaces the watch with this `seq`, or removes it if none is given. */
  set(seq: number, watch: StoredWatch | undefined): void;
  /** The collections in which any of the watches could match. */
  collections(): MatchedCollection[];
  /** At most one match for each watch. */
  matchIn(collection: MatchedCollection): Promise<MatchItem>;
}

export function createMatcher(): Matcher {
  const watches = new Map<number, StoredWatch>();
  /** Only for the rules that have watches. */
  const indexes = new Map<Rule, { index: WatchIndex; size: number }>();

  function change(how: 'add' | 'remove', watch: StoredWatch): void {
    const rule = RULES[watch.collection];
    const { index, size } = indexes.get(rule) ?? { index: rule.createIndex(), size: 0 };
    index[how](watch);
    if (how === 'remove' && size === 1) indexes.delete(rule);
    else indexes.set(rule, { index, size: how === 'add' ? size + 1 : size - 1 });
  }

  return {
    get: (seq) => watches.get(seq),
    set(seq, watch) {
      const before = watches.get(seq);
      // Adding first keeps a rule's index in use when its only watch changes.
      if (watch) change('add', watch);
      if (before) change('remove', before);
      if (watch) watches.set(seq, watch);
      else watches.delete(seq);
    },
    collections: () => [...new Set([...indexes.keys()].flatMap(({ collections }) => collections))],
    async matchIn(collection) {
      const concerned = [...indexes].filter(([{ collections }]) => collections.includes(collection));
      const rules = await Promise.all(concerned.map(([, { index }]) => index.matchIn(collection)));
      return (item) => {
        const surest = new Map<StoredWatch, Match>();
        for (const rule of rules)
          for (const match of rule(item)) if (!surest.has(match.watch)) surest.set(match.watch, match);
        return [...surest.values()];
      };
    },
  };
}

export async function matcherOf(watches: StoredWatch[]): Promise<Matcher> {
  const matcher = createMatcher();
  for await (const watch of inSlices(watches)) matcher.set(watch.seq, watch);
  return matcher;
}
