import { parse as parseDomain } from 'tldts';
import { derivedId } from '#server/platform/ids.ts';
import { refusalOfFields, refuseField } from '#server/platform/refusal.ts';
import { type AnyWatch, WATCH_FIELDS, type WatchFields } from '#shared/api/watches.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import { readCountry } from '#shared/countries/read-country.ts';
import type { Position } from '#shared/distance.ts';
import type { Fields } from '#shared/fields.ts';
import { fold } from '#shared/text.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { wordsOf } from '#shared/words.ts';

/** The watch in its stored form. Throws a refusal that names the field which is missing or wrong. */
export function checkWatch(collection: WatchCollection, document: Fields & { id: string }): AnyWatch {
  const { id } = document;
  switch (collection) {
    case 'sites':
      return { collection, watch: { ...located(parsed(collection, document)), id } };
    case 'trips': {
      const trip = parsed(collection, document);
      const legs = trip.legs.map(located).sort((one, other) => one.from.localeCompare(other.from));
      return { collection, watch: { ...trip, legs, id } };
    }
    case 'suppliers': {
      const supplier = parsed(collection, document);
      return {
        collection,
        watch: { ...supplier, domain: supplier.domain ? hostOf(supplier.domain) : null, id },
      };
    }
    case 'products':
      return { collection, watch: { ...parsed(collection, document), id } };
    case 'countries': {
      const watch = parsed(collection, document);
      return { collection, watch: { ...watch, country: codeOf(watch.country), id } };
    }
    case 'keywords': {
      const watch = parsed(collection, document);
      if (wordsOf(watch.keyword).length === 0) refuseField('keyword', 'must have a letter or a digit');
      return { collection, watch: { ...watch, id } };
    }
  }
}

function parsed<Name extends WatchCollection>(collection: Name, document: Fields): WatchFields<Name> {
  const { data, error } = WATCH_FIELDS[collection].safeParse(document);
  if (!error) return data as WatchFields<Name>;
  throw refusalOfFields(error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
}

function located<Area extends Position & { country?: string | null }>(area: Area): Area {
  return { ...area, country: area.country ? codeOf(area.country) : countryAt(area) };
}

function codeOf(written: string): string {
  const country = readCountry(written);
  if (!country) refuseField('country', `"${written}" is not the name or two-letter code of a country`);
  return country.code;
}

function hostOf(written: string): string {
  const { hostname, domain } = parseDomain(written);
  if (!hostname || !domain) refuseField('domain', `"${written}" is not a domain, such as example.com`);
  return hostname.replace(/^www\.(?=.+\.)/, '');
}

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
