import type { Alert } from '#shared/api/alerts.ts';
import { withoutFirst, withValue } from '#shared/phrase-index.ts';
import { EVIDENCE, type Evidence, type LookUp } from './evidence.ts';
import { createProductReader, type Product, type Reading } from './inventory-name.ts';
import { placesOf } from './shelves.ts';

interface ProductSign<Item> {
  item: Item;
  evidence: Evidence;
  confidence: Alert['confidence'];
  /** What the product runs or includes, if the flaw is in that. */
  part?: string;
}

export interface ProductFinder<Item> {
  add(item: Item): void;
  remove(item: Item): void;
  /** The surest sign of each product that the look-ups find. Its time doesn't grow with the other products. */
  find(lookUps: LookUp[]): ProductSign<Item>[];
}

interface Filed<Item> {
  item: Item;
  reading: Reading;
}

export function createProductFinder<Item extends { watch: Product }>(): ProductFinder<Item> {
  const index = new Map<string, Map<string, Filed<Item>[]>>();
  const read = createProductReader();

  /** Lets `change` revise the list at each place where the product is filed. */
  function refile(
    item: Item,
    change: (list: Filed<Item>[] | undefined, filed: Filed<Item>) => Filed<Item>[],
  ): void {
    for (const reading of read(item.watch)) {
      const filed = { item, reading };
      for (const { shelves, keys } of placesOf(reading)) {
        for (const name of shelves) {
          const shelf = index.get(name) ?? new Map<string, Filed<Item>[]>();
          for (const key of keys) {
            const list = change(shelf.get(key), filed);
            if (list.length > 0) shelf.set(key, list);
            else shelf.delete(key);
          }
          if (shelf.size > 0) index.set(name, shelf);
          else index.delete(name);
        }
      }
    }
  }

  function find(lookUps: LookUp[]): ProductSign<Item>[] {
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
  }

  return {
    add: (item) => refile(item, withValue),
    remove: (item) => refile(item, (list) => withoutFirst(list, (filed) => filed.item === item)),
    find,
  };
}

function rankOf({ confidence, evidence, part }: ProductSign<unknown>): number {
  return (confidence === 'strong' ? 0 : 100) + EVIDENCE.indexOf(evidence) * 2 + (part ? 1 : 0);
}
