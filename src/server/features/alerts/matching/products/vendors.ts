import { readCompanyText } from '#shared/companies/company-names.ts';
import { addTo } from '#shared/lists.ts';
import { KNOWN_VENDORS, type KnownProduct, NOT_THE_MAKER } from './known-products.ts';
import { canBeName, isDetail, isModelAt, productWords, type Run, runsFrom, runsOf } from './product-words.ts';

const LEGAL_WORDS = new Set(
  'inc corp corporation incorporated ltd llc gmbh systems networks labs'.split(' '),
);
/** These follow a company's name in one list and not in the next. */
const COMPANY_WORDS = new Set([
  ...LEGAL_WORDS,
  ...`system network software technologies technology tech foundation project projects group team
   developers development community contributors maintainers solutions electronics international platforms communications
   computer america usa org com`.split(/\s+/),
]);

/** A row of the table of known products, under each of its names. */
interface Known extends KnownProduct {
  /** The one word that stands for any of its names. */
  word: string;
}

/** A row of the table of known vendors. */
interface Family {
  key: string;
  names: ReadonlySet<string>;
  products: ReadonlyMap<string, Known>;
}

export interface Vendor {
  /** Each company that the text names, without its legal form: "Hewlett Packard (HP)" has two. */
  names: string[][];
  family?: Family;
}

export function listed(list = ''): string[] {
  return list.split(/,\s*/).filter(Boolean);
}

const keyOf = (name: string): string => productWords(name).join('');

const FAMILIES: Family[] = KNOWN_VENDORS.map(({ names, products = [] }) => {
  const keys = listed(names).map(keyOf);
  const byName = products.flatMap((product) => {
    const own = listed(product.names).map(keyOf);
    const known = { ...product, word: own[0] ?? '' };
    return own.map((key) => [key, known] as const);
  });
  return { key: `family ${keys[0]}`, names: new Set(keys), products: new Map(byName) };
});
const FAMILY_BY_NAME = new Map(FAMILIES.flatMap((family) => [...family.names].map((name) => [name, family])));
const FAMILIES_BY_PRODUCT = new Map<string, Family[]>();
for (const family of FAMILIES) {
  for (const key of family.products.keys()) {
    addTo(FAMILIES_BY_PRODUCT, key, family);
  }
}
const PACKAGERS = new Set(listed(NOT_THE_MAKER).map(keyOf));

export function readVendor(text: string): Vendor {
  const parts = text.replace(/<[^<>]*>/g, '').split(/[(),;]| and | by | \/ /);
  const names = parts.flatMap((part, index) => {
    const words = productWords(readCompanyText(part).coreWords.join(' '));
    const length = words.findLastIndex((word) => !COMPANY_WORDS.has(word)) + 1;
    // What follows a comma may be only the legal form.
    if (words.length === 0 || (length === 0 && index > 0)) return [];
    return [words.slice(0, length || 1)];
  });
  const keys = [productWords(text), ...names].flatMap((words) => runsFrom(words, 0));
  return { names, family: keys.map(({ key }) => FAMILY_BY_NAME.get(key)).find(Boolean) };
}

/** The vendor that a name starts with, if the table knows it. */
export function vendorStarting(words: string[]): Vendor | undefined {
  const run = runsFrom(words, 0).find(({ key }) => FAMILY_BY_NAME.has(key));
  return run && { names: [words.slice(0, run.end)], family: FAMILY_BY_NAME.get(run.key) };
}

/** The vendors that the table says have a product of one of these names. */
export function makersOf(runs: Run[]): Vendor[] {
  const families = runs.flatMap(({ key }) => (key.length > 1 && FAMILIES_BY_PRODUCT.get(key)) || []);
  return [...new Set(families)].map((family) => ({ names: [], family }));
}

/** The vendors in the table that a text names. */
export function vendorsAmong(runs: Run[]): Vendor[] {
  const families = runs.flatMap(({ key }) => FAMILY_BY_NAME.get(key) ?? []);
  return [...new Set(families)].map((family) => ({ names: [], family }));
}

/** Whether the text leaves the maker open: it is empty, or names someone who packages other people's software. */
export function leavesMakerOpen(text: string): boolean {
  const words = productWords(text);
  return words.length === 0 || runsFrom(words, 0).some(({ key }) => PACKAGERS.has(key));
}

/** A name of the vendor other than its main one, such as Zimbra for Synacor. */
export function isBrand({ family }: Vendor, key: string): boolean {
  return family !== undefined && [...family.names].indexOf(key) > 0;
}

export function isCalled({ names, family }: Vendor, key: string): boolean {
  return family?.names.has(key) || names.some((words) => isStartOf(words, key));
}

function isStartOf(words: string[], key: string): boolean {
  return key.startsWith(words[0] ?? '') && runsFrom(words, 0).some((run) => run.key === key);
}

/** Each name that the table knows becomes one word, so that IOS XE is not IOS, and ASA is Adaptive Security Appliance. */
export function withKnownNames(words: string[], vendor: Vendor): string[] {
  if (!vendor.family?.products.size) return words;
  const result: string[] = [];
  for (let at = 0; at < words.length; ) {
    const found = knownNameAt(words, at, vendor);
    // "Apache" alone is a web server, but in "Apache Tomcat" it is the vendor.
    const known = found && !vendor.family.names.has(words.slice(at, found.end).join('')) ? found : undefined;
    result.push(known?.word ?? words[at] ?? '');
    at = known?.end ?? at + 1;
  }
  return result;
}

/** The name in the table that starts at this word. */
export function knownNameAt(
  words: string[],
  at: number,
  { family }: Vendor,
): { word: string; end: number } | undefined {
  const run = family && runsFrom(words, at).find(({ key }) => family.products.has(key));
  const known = run && family.products.get(run.key);
  return known && { word: known.word, end: run.end };
}

export interface Name {
  words: string[];
  /** The same, before the names that the table knows became one word. */
  written: string[];
  /** The vendor's name that stood in front, run together. */
  brand?: string;
  /** It was nothing but the vendor's name, and details: "Drupal 10", "GitLab CE". */
  isVendorsOwn: boolean;
}

/** A name without the vendor in front of it, however often and in whichever form that is repeated. */
export function readName(name: string[], vendor: Vendor): Name {
  // The name may begin in the vendor's field: "MobileIron" and "Core", or "GitLab" and "Community Edition".
  const own = vendor.names[0] ?? [];
  const joined = [...own, ...name];
  const isSplit = name.every(isDetail) || (knownNameAt(joined, 0, vendor)?.end ?? 0) > own.length;
  const all = isSplit ? joined : name;
  let start = 0;
  let brand: Run | undefined;
  for (;;) {
    const run = runsFrom(all, start).find(({ key }) => isCalled(vendor, key));
    if (!run || (knownNameAt(all, start, vendor)?.end ?? 0) > run.end) break;
    brand = run;
    start = run.end;
    while (LEGAL_WORDS.has(all[start] ?? '')) start++;
  }
  const written = all.slice(start);
  const words = withKnownNames(written, vendor);
  const isOnlyBrand = words.every((word) => isDetail(word) && !isKnown(word, vendor));
  if (!brand || !isOnlyBrand) return { words, written, brand: brand?.key, isVendorsOwn: false };

  const known = vendor.family?.products.get(brand.key);
  if (known) return { words: [known.word, ...words], written: all.slice(brand.start), isVendorsOwn: false };
  // A shortened vendor is completed: "Craft" becomes "Craft CMS".
  const inFull = own.join('').startsWith(brand.key) ? own.join('') : brand.key;
  return { words, written, brand: inFull, isVendorsOwn: !isModelAt(words, 0) && !canBeName(words[0]) };
}

export function isKnown(word: string | undefined, vendor: Vendor | undefined): boolean {
  return vendor?.family?.products.has(word ?? '') ?? false;
}

/** The vendor's own names, and every run of their words: "VMware Tanzu" is also VMware. */
export function keysOfVendor({ names }: Vendor): string[] {
  return names.flatMap((words) => runsOf(words).map(({ key }) => key));
}
