import type { Document } from '#server/platform/documents/collection.ts';
import { feedsOf, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { type Match, type Rule, shapeOf } from '../rule.ts';
import { createSupplierFinder } from './supplier-finder.ts';
import { confidenceOf, type Supplier, type SupplierSign } from './supplier-signs.ts';

const WHY: Record<SupplierSign['evidence'], (found: string) => string> = {
  domain: (found) => `it has the domain ${found}`,
  name: () => 'the name is the same',
  'similar name': (found) => `the name is nearly the same as "${found}"`,
  'name in text': (found) => `"${found}" is part of the name`,
  'name as domain': (found) => `the domain spells "${found}"`,
  'label in text': (found) => `"${found}", from its domain, is part of the name`,
};

export const supplierRule: Rule<Supplier> = {
  collections: [...feedsOf('victim'), ...NEWS_COLLECTIONS],
  createIndex() {
    const { find, ...index } = createSupplierFinder();
    return {
      ...index,
      matchIn: (collection) =>
        shapeOf(collection) === 'victim'
          ? (item) => find(textAt(item, 'victim')).map((sign) => asVictim(sign, item))
          : (item) => find(textAt(item, 'title')).map(inHeadline),
    };
  },
};

function asVictim(sign: SupplierSign, item: Document): Match {
  const confidence = confidenceOf(sign);
  const group = textAt(item, 'group') || 'A ransomware group';
  const victim = confidence === 'strong' ? 'our supplier' : 'a victim that may be our supplier';
  return {
    watch: sign.supplier,
    confidence,
    level: confidence === 'strong' ? 'severe' : 'moderate',
    reason: `${group} claims ${victim} ${sign.supplier.watch.name}: ${WHY[sign.evidence](sign.found)}`,
  };
}

function inHeadline(sign: SupplierSign): Match {
  return {
    watch: sign.supplier,
    reason: `The headline may be about our supplier ${sign.supplier.watch.name}: it has "${sign.found}"${sign.isEveryday ? ', perhaps in its everyday sense' : ''}`,
    confidence: confidenceOf(sign),
    level: 'minor',
    ...(sign.isEveryday && { condition: 'unverified' }),
  };
}
