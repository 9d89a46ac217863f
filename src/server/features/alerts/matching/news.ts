import { textAt } from '#shared/articles/field-paths.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { watchName } from '#shared/watch-name.ts';
import { createPhraseIndex, holdsPhrase, wordsOf } from '#shared/words.ts';
import { type Match, type Rule, type WatchOf, watchesOf } from './match.ts';
import { confidenceOf } from './supplier-finder.ts';

export const newsRule: Rule = (watches, findSuppliers) => {
  const phrases = createPhraseIndex<WatchOf<'keywords' | 'products'>>();
  for (const keyword of watchesOf(watches, 'keywords')) phrases.add(wordsOf(keyword.watch.keyword), keyword);
  for (const product of watchesOf(watches, 'products')) phrases.add(wordsOf(product.watch.name), product);

  return (item) => {
    const title = textAt(item, 'title');
    const words = wordsOf(title);

    const named = phrases.foundIn(words).map((watch): Match => {
      const isKeyword = watch.collection === 'keywords';
      // A product's name alone may be an everyday word, such as Exchange.
      const isSure = isKeyword || holdsPhrase(words, readCompanyText(watch.watch.vendor).coreWords);
      const reason = `The headline names ${isKeyword ? `the keyword "${watchName(watch)}"` : `our product ${watchName(watch)}`}`;
      return { watch, reason, confidence: isSure ? 'strong' : 'possible', level: 'minor' };
    });

    const suppliers = findSuppliers(title).map(
      (sign): Match => ({
        watch: sign.supplier,
        reason: `The headline may be about our supplier ${sign.supplier.watch.name}: it has "${sign.found}"`,
        confidence: confidenceOf(sign),
        level: 'minor',
      }),
    );
    return [...named, ...suppliers];
  };
};
