import { textAt } from '#shared/fields.ts';
import { watchName } from '#shared/watches/fields.ts';
import { createPhraseIndex, wordsOf } from '#shared/words.ts';
import { type Match, type Rule, type WatchOf, watchesOf } from './match.ts';
import { lookUpsOfHeadline } from './products/headlines.ts';
import { confidenceOf } from './suppliers/supplier-signs.ts';

export const newsRule: Rule = (watches, findSuppliers, findProducts) => {
  const phrases = createPhraseIndex<WatchOf<'keywords'>>();
  for (const keyword of watchesOf(watches, 'keywords')) phrases.add(wordsOf(keyword.watch.keyword), keyword);
  const hasProducts = watches.some(({ collection }) => collection === 'products');

  return (item) => {
    const title = textAt(item, 'title');

    const keywords = phrases.foundIn(wordsOf(title)).map(
      (watch): Match => ({
        watch,
        reason: `The headline names the keyword "${watchName(watch)}"`,
        confidence: 'strong',
        level: 'minor',
      }),
    );

    const products = findProducts(hasProducts ? lookUpsOfHeadline(title) : []).map(
      ({ item: watch, confidence, part }): Match => ({
        watch,
        reason: `The headline names ${part ? `${part}, part of ` : ''}our product ${watchName(watch)}`,
        confidence,
        level: 'minor',
      }),
    );

    const suppliers = findSuppliers(title).map(
      (sign): Match => ({
        watch: sign.supplier,
        reason: `The headline may be about our supplier ${sign.supplier.watch.name}: it has "${sign.found}"${sign.isEveryday ? ', perhaps in its everyday sense' : ''}`,
        confidence: confidenceOf(sign),
        level: 'minor',
        ...(sign.isEveryday && { condition: 'unverified' }),
      }),
    );
    return [...keywords, ...products, ...suppliers];
  };
};
