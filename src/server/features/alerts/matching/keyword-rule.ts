import { NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { createPhraseIndex } from '#shared/phrase-index.ts';
import { wordsOf } from '#shared/words.ts';
import type { Rule, WatchOf } from './rule.ts';

type Keyword = WatchOf<'keywords'>;

export const keywordRule: Rule<Keyword> = {
  collections: NEWS_COLLECTIONS,
  createIndex() {
    const phrases = createPhraseIndex<Keyword>();
    return {
      add: (keyword) => phrases.add(wordsOf(keyword.watch.keyword), keyword),
      remove: (keyword) => phrases.remove(wordsOf(keyword.watch.keyword), (other) => other === keyword),
      matchIn: () => (item) =>
        phrases.foundIn(wordsOf(textAt(item, 'title'))).map((keyword) => ({
          watch: keyword,
          reason: `The headline names the keyword "${keyword.watch.keyword}"`,
          confidence: 'strong',
          level: 'minor',
        })),
    };
  },
};
