import type { Document } from '#server/platform/documents/collection.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { feedsOf, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { textAt } from '#shared/fields.ts';
import { tierOf, USUAL_TIER } from '#shared/watches/tiers.ts';
import { hasPhraseAt, holdsPhrase, wordsOf } from '#shared/words.ts';
import { hasOnlyPlainWords, IN_PASSING, matchPassages, type Passage } from '../passages.ts';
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
          : (item) =>
              matchPassages(collection, item, (passage) =>
                find(passage.text).flatMap((sign) => inNews(sign, passage, item)),
              ),
    };
  },
};

function asVictim(sign: SupplierSign, item: Document): Match {
  const confidence = confidenceOf(sign);
  const group = textAt(item, 'group') || 'A ransomware group';
  const tier = tierOf(sign.supplier.watch);
  const ours = tier ? `our tier ${tier.tier} supplier` : 'our supplier';
  const victim = confidence === 'strong' ? ours : `a victim that may be ${ours}`;
  const { level, levelIfUnsure } = tier ?? USUAL_TIER;
  return {
    watch: sign.supplier,
    confidence,
    level: confidence === 'strong' ? level : levelIfUnsure,
    reason: `${group} claims ${victim} ${sign.supplier.watch.name}: ${WHY[sign.evidence](sign.found)}`,
  };
}

function inNews(sign: SupplierSign, { text, where }: Passage, item: Document): Match[] {
  const { supplier, found, isEveryday } = sign;
  if (where === 'summary' && hasOnlyPlainWords(text, found)) return [];
  const isPassing = where === 'summary' && isOnlyTheSource(found, text, textAt(item, 'source'));
  const doubt = isPassing ? IN_PASSING.words : isEveryday && ', perhaps in its everyday sense';
  return [
    {
      watch: supplier,
      reason: `The ${where} may be about our supplier ${supplier.watch.name}: it has "${found}"${doubt || ''}`,
      confidence: confidenceOf(sign),
      level: 'minor',
      ...(doubt && { condition: 'unverified' }),
    },
  ];
}

const BEFORE_A_SOURCE =
  /\b(according to|(researchers?|analysts?|experts?|research|report|study|analysis) (at|from|by|with)|(discovered|found|reported|tracked|spotted|identified|dubbed) by|told|(posted|post|shared|published|hosted|available|us) on)( \S+){0,3}$/;
const AFTER_A_SOURCE =
  /^(s )?(\S+ ){0,2}(researchers?|analysts?|research|labs|talos|threat intelligence|(has |have )?(detailed|observed|uncovered|spotted|tracks|attributed))\b/;

/** Whether the company only tells of someone else's trouble: "according to Tarn Labs", or in its own blog. */
function isOnlyTheSource(name: string, sentence: string, outlet: string): boolean {
  const [words, own] = [wordsOf(sentence), readCompanyText(name).coreWords];
  const start = words.findIndex((_, at) => hasPhraseAt(words, own, at));
  if (start < 0) return false;
  return (
    holdsPhrase(wordsOf(outlet), own) ||
    BEFORE_A_SOURCE.test(words.slice(0, start).join(' ')) ||
    AFTER_A_SOURCE.test(words.slice(start + own.length).join(' '))
  );
}
