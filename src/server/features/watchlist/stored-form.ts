import { parse as parseDomain } from 'tldts';
import { derivedId } from '#server/platform/ids.ts';
import { refusalOfFields, refuseField } from '#server/platform/refusal.ts';
import { type AnyWatch, WATCH_FIELDS, type WatchFields } from '#shared/api/watches.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { ownDomain } from '#shared/companies/own-domain.ts';
import { countryAt } from '#shared/countries/country-at.ts';
import { readCountry } from '#shared/countries/read-country.ts';
import type { Position } from '#shared/distance.ts';
import type { Fields } from '#shared/fields.ts';
import { fold } from '#shared/text.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { wordsOf } from '#shared/words.ts';

/** What only the server can work out about a kind's watches. A kind needs none of it. */
interface Refinements<Watch> {
  /** The fields that are stored in another form than they were sent in. Throws a refusal that names a wrong one. */
  normalised?(watch: Watch): Fields;
  /** Equal for two watches of one thing. Without it, the words of their names are compared. */
  keyOf?(watch: Watch): string;
  /** Whether two watches with the same key are different things after all. */
  differ?(one: Watch, other: Watch): boolean;
  /** A domain that should belong to only one watch. */
  domainOf?(watch: Watch): string | null | undefined;
}

const REFINEMENTS: { [Name in WatchCollection]?: Refinements<WatchFields<Name>> } = {
  sites: {
    normalised: located,
    keyOf: ({ name, latitude, longitude }) => [nameKey(name), latitude, longitude].join('\n'),
  },
  trips: {
    normalised: ({ legs }) => ({
      legs: legs.map(located).sort((one, other) => one.from.localeCompare(other.from)),
    }),
    keyOf: ({ traveller, legs }) =>
      [traveller, ...legs.map(({ place, from }) => `${place} ${from}`)].map(nameKey).join('\n'),
  },
  suppliers: {
    normalised: ({ domain }) => ({ domain: domain ? hostOf(domain) : null }),
    keyOf: supplierKey,
    differ: (one, other) => Boolean(one.domain && other.domain && one.domain !== other.domain),
    domainOf: (supplier) => ownDomain(supplier) && supplier.domain,
  },
  products: { keyOf: productKey },
  countries: {
    normalised: ({ country }) => ({ country: codeOf(country) }),
    keyOf: ({ country }) => country,
  },
  keywords: {
    normalised: ({ keyword }) =>
      wordsOf(keyword).length > 0 ? {} : refuseField('keyword', 'must have a letter or a digit'),
  },
};

export function refinementsOf(collection: WatchCollection): Refinements<Fields> {
  return REFINEMENTS[collection] ?? {};
}

/** The watch in its stored form. Throws a refusal that names the field which is missing or wrong. */
export function checkWatch(collection: WatchCollection, document: Fields & { id: string }): AnyWatch {
  const { data, error } = WATCH_FIELDS[collection].safeParse(document);
  if (error)
    throw refusalOfFields(error.issues.map(({ path, message }) => ({ field: path.join('.'), message })));
  const watch = { ...data, ...refinementsOf(collection).normalised?.(data), id: document.id };
  return { collection, watch } as AnyWatch;
}

/** Equal for two watches of one thing. It is stored, so when its rules change, rename `watchKeysPass`. */
export function identityOf({ collection, watch }: AnyWatch): string {
  return derivedId(keyOf(collection, watch));
}

export function keyOf(collection: WatchCollection, watch: Fields): string {
  return refinementsOf(collection).keyOf?.(watch) ?? wordsKey(WATCH_KINDS[collection].nameOf(watch));
}

/** For two watches with one identity. */
export function isSameThing(one: AnyWatch, other: AnyWatch): boolean {
  return !refinementsOf(one.collection).differ?.(one.watch, other.watch);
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
  const product = wordsKey(String(name));
  return product.startsWith(maker) ? product : maker + product;
}

/** "zero-day" is "Zero Day". */
function wordsKey(name: string): string {
  return wordsOf(name).join(' ') || nameKey(name);
}
