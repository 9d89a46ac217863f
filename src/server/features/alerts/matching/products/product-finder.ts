import { inBatches } from '#server/platform/pacing.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { EVIDENCE, type Evidence, type LookUp } from './evidence.ts';
import { createProductReader, type Product, type Reading } from './inventory-name.ts';
import { type Place, placesOf } from './shelves.ts';

export interface ProductSign<Item> {
  item: Item;
  evidence: Evidence;
  confidence: Alert['confidence'];
  /** What the product runs or includes, if the flaw is in that. */
  part?: string;
}

/** Answers the surest sign of each product that the look-ups find. Its time doesn't grow with the other products. */
export type ProductFinder<Item> = (lookUps: LookUp[]) => ProductSign<Item>[];

interface Filed<Item> {
  item: Item;
  reading: Reading;
}

export async function createProductFinder<Item extends { watch: Product }>(
  items: Item[],
): Promise<ProductFinder<Item>> {
  const index = new Map<string, Map<string, Filed<Item>[]>>();

  function file({ shelves, keys }: Place, filed: Filed<Item>): void {
    for (const name of shelves) {
      const shelf = index.get(name) ?? new Map<string, Filed<Item>[]>();
      index.set(name, shelf);
      for (const key of keys) {
        const same = shelf.get(key);
        if (same) same.push(filed);
        else shelf.set(key, [filed]);
      }
    }
  }

  const read = createProductReader();
  for await (const batch of inBatches(items, 200)) {
    for (const item of batch) {
      for (const reading of read(item.watch)) {
        const filed = { item, reading };
        for (const place of placesOf(reading)) file(place, filed);
      }
    }
  }

  return (lookUps) => {
    const signs = new Map<Item, ProductSign<Item>>();
    function note({ item, reading }: Filed<Item>, evidence: Evidence | undefined): void {
      if (!evidence) return;
      const confidence = evidence === 'name' && !reading.isGuess ? 'strong' : 'possible';
      const sign: ProductSign<Item> = { item, evidence, confidence, part: reading.part };
      const best = signs.get(item);
      if (!best || rankOf(sign) < rankOf(best)) signs.set(item, sign);
    }

    for (const { shelves, seek } of lookUps) {
      const filled = shelves.flatMap((name) => index.get(name) ?? []);
      if (filled.length === 0) continue;
      for (const { key, judge } of seek()) {
        for (const shelf of filled)
          for (const filed of shelf.get(key) ?? []) note(filed, judge(filed.reading));
      }
    }
    return [...signs.values()];
  };
}

function rankOf({ confidence, evidence, part }: ProductSign<unknown>): number {
  return (confidence === 'strong' ? 0 : 100) + EVIDENCE.indexOf(evidence) * 2 + (part ? 1 : 0);
}
