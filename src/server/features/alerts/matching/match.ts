import type { Document } from '#server/platform/documents/collection.ts';
import type { Alert, Condition } from '#shared/api/alerts.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import type { ProductFinder } from './products/product-finder.ts';
import type { SupplierFinder } from './suppliers/supplier-finder.ts';

/** That an item bears on a watch, and why. */
export interface Match extends Pick<Alert, 'reason' | 'confidence' | 'level'> {
  watch: StoredWatch;
  condition?: Condition;
}

/**
 * Made once from the watches, then asked about each item of one kind.
 * It never reads the clock, so a match holds until the item or the watch changes.
 */
export type Rule = (
  watches: StoredWatch[],
  findSuppliers: SupplierFinder,
  findProducts: ProductFinder<WatchOf<'products'>>,
) => ItemRule | Promise<ItemRule>;

export type ItemRule = (item: Document) => Match[];

export type WatchOf<Name extends WatchCollection> = Extract<StoredWatch, { collection: Name }>;

export function watchesOf<Name extends WatchCollection>(
  watches: StoredWatch[],
  collection: Name,
): WatchOf<Name>[] {
  return watches.filter((watch): watch is WatchOf<Name> => watch.collection === collection);
}
