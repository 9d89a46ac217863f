import { LRUCache } from 'lru-cache';
import type { WatchFields } from '#shared/api/watches.ts';
import { otherNamesOf } from '#shared/watches/fields.ts';
import {
  coinedKeys,
  hasModel,
  isAddOn,
  nameLength,
  productWords,
  readBrackets,
  runsFrom,
} from './product-words.ts';
import {
  isBrand,
  isKnown,
  leavesMakerOpen,
  listed,
  makersOf,
  type Name,
  readName,
  readVendor,
  type Vendor,
  vendorStarting,
} from './vendors.ts';

const LONGEST_NAME = 300;
const MOST_OTHER_NAMES = 50;
const MOST_WORDS = 16;
/** A vendor that the table doesn't know is sought in this many words at the start of a name. */
const LONGEST_VENDOR = 4;

export type Product = Pick<WatchFields<'products'>, 'vendor' | 'name' | 'otherNames'>;

/** One way to understand what an inventory wrote. */
export interface Reading extends Name {
  /** Without one, it may be any vendor's. */
  vendor?: Vendor;
  /** Something was guessed, so no match that it makes is strong. */
  isGuess: boolean;
  /** It holds only where its vendor is named too, because it is in doubt who that is. */
  needsVendor?: boolean;
  /** A package's name is often an everyday word, such as "file", so it holds only as a whole product's name. */
  isPackage?: boolean;
  /** The name in the table, if this is not the product itself but something that it runs or includes. */
  part?: string;
  /** The name as it was entered, in place of its words. It may be the catalogue's own, such as "Multiple Routers". */
  entered?: string;
}

/** Makes a reader for one list of products. It remembers their vendors, which an inventory repeats many times. */
export function createProductReader(): (product: Product) => Reading[] {
  const makers = new LRUCache<string, Maker>({ max: 1000 });
  function makerOf(text: string): Maker {
    const maker = makers.get(text) ?? { vendor: readVendor(text), isOpen: leavesMakerOpen(text) };
    makers.set(text, maker);
    return maker;
  }

  return (product) => [
    ...[product.name, ...otherNamesOf(product).slice(0, MOST_OTHER_NAMES)].flatMap((text, index) => {
      const { name, maker = product.vendor } = unpacked(text.slice(0, LONGEST_NAME));
      const { names, asides } = readBrackets(name);
      const readings = (names.some((one) => one.trim()) ? names : asides).flatMap((each) =>
        readingsOf(each, makerOf(maker), index > 0),
      );
      return [...readings, ...readings.flatMap(partsOf), ...readings.flatMap(withoutRest)];
    }),
    ...asEntered(product.name, makerOf(product.vendor).vendor),
  ];
}

function asEntered(entered: string, vendor: Vendor): Reading[] {
  if (!entered || vendor.names.length === 0) return [];
  return [{ words: [], written: [], vendor, isVendorsOwn: false, isGuess: false, entered }];
}

interface Maker {
  vendor: Vendor;
  /** The vendor's field is empty, or may name someone other than the maker. */
  isOpen: boolean;
}

/** The name inside a CPE, a package URL, Maven coordinates or a file's path. */
function unpacked(text: string): { name: string; maker?: string } {
  const cpe = /^cpe:(?:2\.3:|\/)[aoh]:([^:]+):([^:]+)/i.exec(text);
  if (cpe) return { maker: cpe[1]?.replaceAll('_', ' '), name: cpe[2] ?? '' };
  const maven = /^(?:pkg:maven\/)?(?:org|com|io|net)\.([\w-]+)[\w.-]*[:/]([\w.-]+)/i.exec(text);
  if (maven) return { maker: maven[1], name: maven[2] ?? '' };
  const isPath = /^(?:pkg:|\/|[a-z]:\\)|^\S+\.(?:jar|war|dll|exe)$/i.test(text);
  return { name: isPath ? (text.split(/[/\\]/).at(-1) ?? '').replace(/[@?].*/, '') : text };
}

function readingsOf(text: string, { vendor: given, isOpen }: Maker, isOtherName: boolean): Reading[] {
  const words = productWords(text).slice(0, MOST_WORDS);
  if (words.length === 0) return [];
  // A package such as linux-firmware holds what other devices run, and not the product that it is named for.
  const isGuess = /[a-z]-firmware\b/.test(text) && !hasModel(words);
  const under = (vendor: Vendor): Reading => ({ ...readName(words, vendor), vendor, isGuess });
  const inName = vendorStarting(words);
  const namesOther = inName !== undefined && inName.family !== given.family;
  const readings: Reading[] = given.names.length > 0 ? [{ ...under(given), needsVendor: namesOther }] : [];
  if (namesOther) readings.push(under(inName));
  // An other name may be taken from the catalogue, with whichever vendor that has in front.
  if (isOtherName || (isOpen && !inName)) {
    for (let length = 1; length <= LONGEST_VENDOR && length < words.length; length++) {
      readings.push({ ...under({ names: [words.slice(0, length)] }), needsVendor: true });
    }
  }
  if (inName) return readings;

  // A package is named for its project, with "lib" in front or a part behind: libwebp, exim4-daemon-light.
  const project = words.some(isAddOn)
    ? []
    : [ofAnyVendor([words[0]?.replace(/^lib(?=...)/, '') ?? ''], true)];
  if (!isOpen)
    return !given.family && coinedKeys(text).includes(words[0] ?? '') ? [...readings, ...project] : readings;
  return [
    ...readings,
    ...makersOf(runsFrom(words, 0)).map((maker) => ({ ...under(maker), isGuess: true })),
    ofAnyVendor(words, given.names.length > 0),
    ...project,
  ];
}

function ofAnyVendor(words: string[], isPackage: boolean): Reading {
  return { words, written: words, isVendorsOwn: false, isGuess: true, isPackage };
}

/** What the table says that the product runs or includes. */
function partsOf(reading: Reading): Reading[] {
  const { words, vendor, isGuess } = reading;
  const known = vendor?.family?.products.get(words[0] ?? '');
  if (!vendor || !known || words.some(isAddOn)) return [];
  const isLonger = nameLength(words) > 1;
  const partOf = (part: string, mayLack: boolean): Reading => {
    const written = productWords(part);
    const maker = vendorStarting(written) ?? vendor;
    return { ...readName(written, maker), vendor: maker, isGuess: isGuess || mayLack || isLonger, part };
  };
  return [
    ...listed(known.has).map((part) => partOf(part, false)),
    ...listed(known.mayHave).map((part) => partOf(part, true)),
  ];
}

/** A name that starts with a known product may be a model or an edition of it: BIG-IP i5800 LTM, WhatsApp Desktop. */
function withoutRest(reading: Reading): Reading[] {
  const { words, vendor, brand = '' } = reading;
  if (!vendor || words.some(isAddOn)) return [];
  const first = isKnown(words[0], vendor) || !isBrand(vendor, brand) ? words[0] : brand;
  const known = vendor.family?.products.get(first ?? '');
  const isLonger = first === brand || nameLength(words) > 1;
  return known && isLonger ? [{ ...reading, words: [known.word], isGuess: true, needsVendor: true }] : [];
}
