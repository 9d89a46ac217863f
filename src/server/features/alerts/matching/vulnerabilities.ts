import { textAt } from '#shared/articles/field-paths.ts';
import { type CompanyText, readCompanyText } from '#shared/companies/company-names.ts';
import { watchName } from '#shared/watch-name.ts';
import { createPhraseIndex, holdsPhrase, wordsOf } from '#shared/words.ts';
import { type Rule, type WatchOf, watchesOf } from './match.ts';

export const vulnerabilityRule: Rule = (watches) => {
  const products = createPhraseIndex<WatchOf<'products'>>();
  for (const product of watchesOf(watches, 'products')) products.add(wordsOf(product.watch.name), product);

  return (entry) => {
    const vendor = readCompanyText(textAt(entry, 'vendor'));
    return ['product', 'description']
      .flatMap((field) => products.foundIn(wordsOf(textAt(entry, field))))
      .filter(({ watch }) => !watch.vendor || isSameVendor(readCompanyText(watch.vendor), vendor))
      .map((watch) => ({
        watch,
        confidence: watch.watch.vendor ? 'strong' : 'possible',
        level: entry.ransomware === true ? 'extreme' : 'severe',
        reason: `${entry.id} in ${watchName(watch)} is known to be exploited${entry.ransomware === true ? ', also by ransomware' : ''}`,
      }));
  };
};

/** People write "Palo Alto" for "Palo Alto Networks", and "Cisco Systems" for "Cisco". */
function isSameVendor(one: CompanyText, other: CompanyText): boolean {
  return (
    one.key === other.key ||
    holdsPhrase(one.words, other.coreWords) ||
    holdsPhrase(other.words, one.coreWords)
  );
}
