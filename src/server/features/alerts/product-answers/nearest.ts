import type { ProductAnswer } from '#shared/api/product-answers.ts';
import { type EntryFields, readEntry } from '../matching/products/catalogue-entry.ts';
import { createProductReader, type Product } from '../matching/products/inventory-name.ts';
import { nameLength, productWords, readBrackets } from '../matching/products/product-words.ts';
import { shelvesOfEntry, shelvesOfProduct } from '../matching/products/shelves.ts';
import { type Name, readName } from '../matching/products/vendors.ts';

const MOST_OFFERED = 5;
/** Another vendor's product is offered only if this much of its name is the same. */
const LEAST_LIKENESS = 0.6;
/** Less than this is chance. The vendor's products with most entries are then the best offer. */
const CHANCE = 0.35;
/** What it is worth, beside a likeness from 0 to 1, to be of the same vendor. */
const SAME_VENDOR = 0.6;

interface Offer {
  /** With its vendor in front, so that it matches as an other name of any product. */
  name: string;
  count: number;
  shelves: string[];
  pairs: Set<string>;
  vendorPairs: Set<string>;
}

/** Finds the catalogue's names that are most like a product's, for someone to say which of them it is. */
export function nearestFinder(catalogue: EntryFields[]): (product: Product) => ProductAnswer['nearest'] {
  let offers: Offer[] | undefined;
  const read = createProductReader();

  return (product) => {
    offers ??= offersIn(catalogue);
    const readings = read(product).filter(({ part }) => !part);
    const shelves = new Set(readings.flatMap(({ vendor }) => shelvesOfProduct(vendor)));
    const names = readings.slice(0, 10).map(pairsOfName);
    const vendorPairs = pairsOf(readings[0]?.vendor?.names[0]?.join('') ?? '');

    return offers
      .map((offer) => {
        const isOfVendor =
          offer.shelves.some((shelf) => shelves.has(shelf)) || likeness(vendorPairs, offer.vendorPairs) > 0.7;
        const alike = Math.max(0, ...names.map((pairs) => likeness(pairs, offer.pairs)));
        return { offer, score: (alike < CHANCE ? 0 : alike) + (isOfVendor ? SAME_VENDOR : 0) };
      })
      .filter(({ score }) => score >= LEAST_LIKENESS)
      .sort((one, other) => other.score - one.score || other.offer.count - one.offer.count)
      .slice(0, MOST_OFFERED)
      .map(({ offer: { name, count } }) => ({ name, count }));
  };
}

function offersIn(catalogue: EntryFields[]): Offer[] {
  const offers = new Map<string, Offer>();
  for (const entry of catalogue) {
    const { vendor, listed } = readEntry(entry);
    for (const product of listed) {
      const name = readName(productWords(readBrackets(product).names[0] ?? ''), vendor);
      const { words } = name;
      const key = `${entry.vendor}\n${words.slice(0, nameLength(words))}${words.filter((word) => /\d\d/.test(word))}`;
      const offer = offers.get(key) ?? {
        name: product.toLowerCase().startsWith(entry.vendor.toLowerCase())
          ? product
          : `${entry.vendor} ${product}`,
        count: 0,
        shelves: shelvesOfEntry(vendor),
        pairs: pairsOfName(name),
        vendorPairs: pairsOf(vendor.names[0]?.join('') ?? ''),
      };
      offers.set(key, { ...offer, count: offer.count + 1 });
    }
  }
  return [...offers.values()];
}

function pairsOfName({ written, brand = '', isVendorsOwn }: Name): Set<string> {
  return pairsOf(isVendorsOwn ? brand : written.slice(0, nameLength(written)).join(''));
}

/** Each two letters that stand together, and the first and last alone. A slip of the pen changes few of them. */
function pairsOf(text: string): Set<string> {
  const padded = text && ` ${text} `;
  return new Set(Array.from({ length: Math.max(0, padded.length - 1) }, (_, at) => padded.slice(at, at + 2)));
}

function likeness(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const pair of one) if (other.has(pair)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (one.size + other.size);
}
