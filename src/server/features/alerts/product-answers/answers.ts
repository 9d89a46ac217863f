import type { Db } from '#server/platform/database/engine.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { ExploitedCve } from '#server/sources/reference-set.ts';
import type { Alert } from '#shared/api/alerts.ts';
import {
  type AskedProduct,
  type ProductAnswer,
  type ProductAnswers,
  productAnswers,
  productQuestion,
} from '#shared/api/product-answers.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { listExploited } from '../../collector/index.ts';
import type { Catalogue } from '../../watchlist/index.ts';
import { excludesEntry } from '../exclusions/apply.ts';
import { exclusionsOfWatches } from '../exclusions/store.ts';
import { readEntry } from '../matching/products/catalogue-entry.ts';
import { lookUpsOf } from '../matching/products/evidence.ts';
import { createProductFinder } from '../matching/products/product-finder.ts';
import { readableAlerts } from '../readable.ts';
import { nearestFinder } from './nearest.ts';

export function addProductAnswerRoutes(server: Server, db: Db): void {
  server.post(
    '/api/products/preview',
    {
      schema: {
        summary: 'Which known-exploited vulnerabilities each product would match. Stores nothing',
        body: productQuestion,
        response: { 200: productAnswers },
      },
    },
    (request) => answersOf(db, callerOf(request), request.body.products),
  );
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
    const exclusions = await exclusionsOfWatches(
      db,
      reader,
      'products',
      some.flatMap(([, { id }]) => id ?? []),
    );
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
