import type { Document } from '#server/platform/documents/collection.ts';
import { NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { watchName } from '#shared/watches/fields.ts';
import type { Match, Rule, WatchOf } from '../rule.ts';
import { readEntry } from './catalogue-entry.ts';
import { type Evidence, lookUpsOf } from './evidence.ts';
import { lookUpsOfHeadline } from './headlines.ts';
import { createProductFinder, type ProductFinder } from './product-finder.ts';

/** Each finishes the sentence "It may concern our product: …". */
const WHY: Record<Evidence, string> = {
  name: 'the name fits, but the vendor or the model is not certain',
  'similar name': 'the names are alike',
  'other vendor': 'the name is the same, but the vendor is not',
  mention: 'the description mentions it',
  unnamed: 'the catalogue does not say which of the vendor’s products have the flaw',
};

type Finder = ProductFinder<WatchOf<'products'>>;

export const productRule: Rule<WatchOf<'products'>> = {
  collections: ['kev', ...NEWS_COLLECTIONS],
  createIndex() {
    const { find, ...index }: Finder = createProductFinder();
    return {
      ...index,
      matchIn: (collection) => (item) => (collection === 'kev' ? inEntry : inHeadline)(item, find),
    };
  },
};

function inEntry(item: Document, find: Finder['find']): Match[] {
  const entry = {
    vendor: textAt(item, 'vendor'),
    product: textAt(item, 'product'),
    name: textAt(item, 'name'),
    description: textAt(item, 'description'),
  };
  const exploited = `is known to be exploited${item.ransomware === true ? ', also by ransomware' : ''}`;

  return find(lookUpsOf(readEntry(entry))).map(({ item: watch, confidence, evidence, part }) => {
    const name = watchName(watch);
    const why = part ? `that may run or include ${part}` : WHY[evidence];
    const reason =
      confidence === 'strong'
        ? `${item.id} in ${part ? `${part}, part of ${name},` : name} ${exploited}`
        : `${item.id} in ${entry.vendor} ${entry.product} ${exploited}. It may concern our product ${name}: ${why}`;
    return { watch, confidence, reason, level: item.ransomware === true ? 'extreme' : 'severe' };
  });
}

function inHeadline(item: Document, find: Finder['find']): Match[] {
  return find(lookUpsOfHeadline(textAt(item, 'title'))).map(({ item: watch, confidence, part }) => ({
    watch,
    reason: `The headline names ${part ? `${part}, part of ` : ''}our product ${watchName(watch)}`,
    confidence,
    level: 'minor',
  }));
}
