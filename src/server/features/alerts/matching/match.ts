import type { Alert, QuietReason } from '#shared/api/alerts.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import type { Document } from '../../collections/index.ts';
import type { StoredWatch } from '../../watchlist/index.ts';
import type { SupplierFinder } from './supplier-finder.ts';

/** That an item bears on a watch, and why. */
export interface Match extends Pick<Alert, 'reason' | 'confidence' | 'level'> {
  watch: StoredWatch;
  quiet?: QuietReason;
}

/** Made once from the watches, then asked about each item of one kind. It is pure, but for today's date. */
export type Rule = (watches: StoredWatch[], findSuppliers: SupplierFinder) => (item: Document) => Match[];

export type WatchOf<Name extends WatchCollection> = Extract<StoredWatch, { collection: Name }>;

export function watchesOf<Name extends WatchCollection>(
  watches: StoredWatch[],
  collection: Name,
): WatchOf<Name>[] {
  return watches.filter((watch): watch is WatchOf<Name> => watch.collection === collection);
}
