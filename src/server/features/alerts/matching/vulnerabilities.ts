import { textAt } from '#shared/fields.ts';
import { watchName } from '#shared/watches/fields.ts';
import type { Rule, WatchOf } from './match.ts';
import { readEntry } from './products/catalogue-entry.ts';
import { type Evidence, lookUpsOf } from './products/evidence.ts';
import type { ProductSign } from './products/product-finder.ts';

/** Each finishes the sentence "It may concern our product: …". */
const WHY: Record<Evidence, string> = {
  name: 'the name fits, but the vendor or the model is not certain',
  'similar name': 'the names are alike',
  'other vendor': 'the name is the same, but the vendor is not',
  mention: 'the description mentions it',
  unnamed: 'the catalogue does not say which of the vendor’s products have the flaw',
};

export const vulnerabilityRule: Rule = (_watches, _findSuppliers, findProducts) => {
  return (item) => {
    const entry = {
      vendor: textAt(item, 'vendor'),
      product: textAt(item, 'product'),
      name: textAt(item, 'name'),
      description: textAt(item, 'description'),
    };
    const exploited = `is known to be exploited${item.ransomware === true ? ', also by ransomware' : ''}`;

    function reasonOf({ item: watch, confidence, evidence, part }: ProductSign<WatchOf<'products'>>): string {
      const name = watchName(watch);
      if (confidence === 'strong')
        return `${item.id} in ${part ? `${part}, part of ${name},` : name} ${exploited}`;
      const why = part ? `that may run or include ${part}` : WHY[evidence];
      return `${item.id} in ${entry.vendor} ${entry.product} ${exploited}. It may concern our product ${name}: ${why}`;
    }

    return findProducts(lookUpsOf(readEntry(entry))).map((sign) => ({
      watch: sign.item,
      confidence: sign.confidence,
      level: item.ransomware === true ? 'extreme' : 'severe',
      reason: reasonOf(sign),
    }));
  };
};
