import { wordsOf } from '#shared/words.ts';
import type { Reading } from './inventory-name.ts';
import {
  coinedKeys,
  hasModel,
  isDetail,
  isHardware,
  nameKeys,
  nameLength,
  runsFrom,
  standaloneKey,
} from './product-words.ts';
import { keysOfVendor, type Vendor } from './vendors.ts';

/** Keys in the index of products. A shelf is mostly a vendor. */
export interface Place {
  shelves: string[];
  keys: string[];
}

// A name's key has no space, so none of these can be one.
/** Products that were entered without a vendor. */
export const NO_VENDOR = 'no vendor';
/** Every product, for an entry whose own name is distinctive enough. */
export const ANY_VENDOR = 'any vendor';
/** Names as they stand in a headline that doesn't name their vendor. */
export const STANDALONE = 'stands alone';
/** Keys for an entry that doesn't say which of its vendor's products it is about. */
export const ALL = { products: 'all products', hardware: 'all hardware' };
const startOfVendor = (key: string): string => `starts ${key}`;
export const amongWords = (word = ''): string => `word ${word}`;
export const inShort = (key: string): string => `short ${key}`;
export const verbatim = (name: string): string => `verbatim ${wordsOf(name).join('')}`;
export const namedWith = (word = ''): string => `named with ${word}`;

/** Everywhere that an entry or a headline might look for this reading of a product. */
export function placesOf(reading: Reading): Place[] {
  const { words, written, vendor, brand = '', part, isVendorsOwn, needsVendor, isPackage } = reading;
  if (reading.entered) return [{ shelves: shelvesOfProduct(vendor), keys: [verbatim(reading.entered)] }];
  if (isVendorsOwn) return [{ shelves: [ANY_VENDOR, STANDALONE], keys: [brand] }];

  const names = nameKeys(words);
  // The table tells a large vendor's kinds of hardware apart.
  const mayBeHardware = (hasModel(words) || words.some(isHardware)) && !vendor?.family?.products.size;
  const own = part ? [] : [ALL.products, ...(mayBeHardware ? [ALL.hardware] : [])];
  const within = words.length > 1 ? words.filter((word) => !isDetail(word)).map(amongWords) : [];
  const short = initialsKeys(words.slice(0, nameLength(words)), 1).map(inShort);
  const places = [
    { shelves: shelvesOfProduct(vendor), keys: vendor ? [...names, ...within, ...short, ...own] : names },
  ];
  if (part) return [...places, { shelves: [STANDALONE], keys: coinedKeys(part) }];
  if (needsVendor) return places;
  if (!isPackage) places.push({ shelves: [STANDALONE], keys: [standaloneKey(written)] });

  const maker = vendor?.names[0];
  const inFull = maker
    ? [{ shelves: [namedWith(maker[0])], keys: [maker.join('') + standaloneKey(words)] }]
    : [];
  return [...places, { shelves: [ANY_VENDOR], keys: names }, ...inFull];
}

/** People write "Palo Alto" for Palo Alto Networks, and "Siemens Healthineers" for Siemens. */
export function shelvesOfProduct(vendor: Vendor | undefined): string[] {
  if (!vendor) return [NO_VENDOR];
  if (vendor.family) return [vendor.family.key];
  return vendor.names.flatMap((words) =>
    runsFrom(words, 0).map(({ key, end }) => (end === words.length ? key : startOfVendor(key))),
  );
}

export function shelvesOfEntry(vendor: Vendor): string[] {
  const whole = vendor.names.map((words) => startOfVendor(words.join('')));
  return [...(vendor.family ? [vendor.family.key] : []), ...keysOfVendor(vendor), ...whole];
}

/** The name with its words from `start` on as initials: WHD for Web Help Desk, and GoAnywhere MFT. */
export function initialsKeys(words: string[], start: number): string[] {
  return words.length - start > 2
    ? [words.map((word, at) => (at < start ? word : word.charAt(0))).join('')]
    : [];
}
