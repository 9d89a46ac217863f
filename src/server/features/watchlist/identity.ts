import { derivedId } from '#server/platform/ids.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import type { Fields } from '#shared/fields.ts';
import { fold } from '#shared/text.ts';
import { wordsOf } from '#shared/words.ts';

/** Without case, accents or a choice of dash, quotation mark or space. */
export function nameKey(name: unknown): string {
  return fold(String(name ?? '')).replace(/\s+/g, ' ');
}

export function supplierKey({ name }: Fields): string {
  return readCompanyText(String(name)).key || nameKey(name);
}

/** "Fortinet, Inc." is "Fortinet", and it makes no difference whether the name repeats it. */
export function productKey({ vendor, name }: Fields): string {
  const maker = vendor ? `${readCompanyText(String(vendor)).coreWords.join(' ')} ` : '';
  const product = wordsOf(String(name)).join(' ') || nameKey(name);
  return product.startsWith(maker) ? product : maker + product;
}

/** The news is searched for its words, so "zero-day" is "Zero Day". */
export function keywordKey({ keyword }: Fields): string {
  return wordsOf(String(keyword)).join(' ') || nameKey(keyword);
}

/** Equal for two watches of one thing. It is stored: when its rules change, rename `watchKeysPass`. */
export function identityOf(any: AnyWatch): string {
  return derivedId(keyOf(any));
}

function keyOf({ collection, watch }: AnyWatch): string {
  switch (collection) {
    case 'sites':
      return [nameKey(watch.name), watch.latitude, watch.longitude].join('\n');
    case 'trips':
      return [watch.traveller, ...watch.legs.map(({ place, from }) => `${place} ${from}`)]
        .map(nameKey)
        .join('\n');
    case 'suppliers':
      return supplierKey(watch);
    case 'products':
      return productKey(watch);
    case 'countries':
      return watch.country;
    case 'keywords':
      return keywordKey(watch);
  }
}

/** For two watches with one identity. Suppliers with different domains only share a name. */
export function isSameThing(one: AnyWatch, other: AnyWatch): boolean {
  if (one.collection !== 'suppliers' || other.collection !== 'suppliers') return true;
  return !one.watch.domain || !other.watch.domain || one.watch.domain === other.watch.domain;
}

/** Sites and trips are left out: each has its own radius and people, and so its own alerts. */
export function sharesAlerts({ collection }: Pick<AnyWatch, 'collection'>): boolean {
  return collection !== 'sites' && collection !== 'trips';
}
