import type { Db } from '#server/platform/db.ts';
import { callerOf, type Server } from '#server/platform/http/route.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { ExploitedCve } from '#server/sources/reference-set.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { AskedProduct, ProductAnswer, ProductAnswers } from '#shared/api/product-answers.ts';
import { productAnswers, productQuestion } from '#shared/api/product-answers.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { listExploited } from '../../collector/index.ts';
import type { Catalogue } from '../../watchlist/index.ts';
import { excludesEntry } from '../exclusions/apply.ts';
import { exclusionsOfWatches } from '../exclusions/store.ts';
import { type EntryFields, readEntry } from '../matching/products/catalogue-entry.ts';
import { lookUpsOf } from '../matching/products/evidence.ts';
import { createProductReader, type Product } from '../matching/products/inventory-name.ts';
import { createProductFinder } from '../matching/products/product-finder.ts';
import { nameLength, productWords, readBrackets } from '../matching/products/product-words.ts';
import { shelvesOfEntry, shelvesOfProduct } from '../matching/products/shelves.ts';
import { type Name, readName } from '../matching/products/vendors.ts';
import { readableAlerts } from '../readable.ts';

export function addProductAnswerRoutes(server: Server, db: Db): void {
  server.post('/api/products/preview', {
    schema: {
      summary: 'Which known-exploited vulnerabilities each product would match. Stores nothing',
      body: productQuestion,
      response: { 200: productAnswers },
    },
    handler: (request) => answersOf(db, callerOf(request), request.body.products),
  });
}

const PRODUCTS_AT_ONCE = 10_000;

interface Found {
  /** The product's place in the list that was asked about. */
  index: number;
  entry: ExploitedCve;
  confidence: Alert['confidence'];
}

/** The matches that would be alerts, if the products were watched. */
async function* matchesOf(
  db: Db,
  reader: Reader,
  products: AskedProduct[],
  catalogue: ExploitedCve[],
): AsyncGenerator<Found[]> {
  for await (const some of inBatches([...products.entries()], PRODUCTS_AT_ONCE)) {
    const watchIds = some.flatMap(([, { id }]) => id ?? []);
    const exclusions = await exclusionsOfWatches(db, reader, 'products', watchIds);
    const finder = createProductFinder<{ index: number; watch: AskedProduct }>();
    for await (const [index, watch] of inSlices(some)) finder.add({ index, watch });
    for await (const entry of inSlices(catalogue)) {
      yield finder
        .find(lookUpsOf(readEntry(entry)))
        .filter(({ item }) => !excludesEntry(exclusions.get(item.watch.id ?? '') ?? [], entry))
        .map(({ item, confidence }) => ({ index: item.index, entry, confidence }));
    }
  }
}

/** Which entries of the catalogue of exploited vulnerabilities each product matches. */
async function answersOf(db: Db, reader: Reader, products: AskedProduct[]): Promise<ProductAnswers> {
  const catalogue = await listExploited(db);
  const found = products.map((): Found[] => []);
  for await (const matches of matchesOf(db, reader, products, catalogue)) {
    for (const match of matches) found[match.index]?.push(match);
  }

  const nearestTo = nearestFinder(catalogue);
  const items: ProductAnswer[] = [];
  for await (const product of inSlices(products)) {
    const own = found[items.length] ?? [];
    const strong = own.filter(({ confidence }) => confidence === 'strong').length;
    const nearest = strong > 0 ? [] : nearestTo(product);
    items.push({ strong, possible: own.length - strong, matches: byProduct(own), nearest });
  }
  return { catalogueSize: catalogue.length, items };
}

/** The strong ones first, and then those with most entries. */
function byProduct(found: Found[]): ProductAnswer['matches'] {
  const groups = new Map<string, ProductAnswer['matches'][number]>();
  for (const { entry, confidence } of found) {
    const { vendor, product } = entry;
    const key = [vendor, product, confidence].join('\n');
    groups.set(key, { vendor, product, confidence, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  return [...groups.values()].sort(
    (one, other) => other.confidence.localeCompare(one.confidence) || other.count - one.count,
  );
}

/** How many of the products match no entry. Null while there is no catalogue. */
async function countWithoutEntry(db: Db, reader: Reader, watches: AnyWatch[]): Promise<number | null> {
  const products = watches.flatMap(({ collection, watch }) => (collection === 'products' ? [watch] : []));
  const catalogue = await listExploited(db);
  if (catalogue.length === 0) return null;
  const answered = new Set<number>();
  for await (const matches of matchesOf(db, reader, products, catalogue))
    for (const { index } of matches) answered.add(index);
  return products.length - answered.size;
}

export const CATALOGUES: Partial<Record<WatchCollection, Catalogue>> = {
  products: {
    countWithoutEntry,
    // A stored product has an alert for each entry that it matches, so its alerts give the answer.
    watchesWithEntry: (db, reader) =>
      readableAlerts(db, reader)
        .select('watchSeq')
        .where('collection', '=', 'kev')
        .where('withdrawn', '=', 0)
        .where('watchSeq', 'is not', null),
  },
};

const MOST_OFFERED = 5;
/** Another vendor's product is offered only if this much of its name is the same. */
const LEAST_LIKENESS = 0.6;
/** A lower likeness than this is coincidence. The vendor's products with most entries are then the best offer. */
const CHANCE = 0.35;
/** Added to the likeness, which is from 0 to 1, for a product of the same vendor. */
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
function nearestFinder(catalogue: EntryFields[]): (product: Product) => ProductAnswer['nearest'] {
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

/** Each two letters that stand together, and the first and last alone. A typing error changes few of them. */
function pairsOf(text: string): Set<string> {
  const padded = text && ` ${text} `;
  return new Set(Array.from({ length: Math.max(0, padded.length - 1) }, (_, at) => padded.slice(at, at + 2)));
}

function likeness(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const pair of one) if (other.has(pair)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (one.size + other.size);
}
