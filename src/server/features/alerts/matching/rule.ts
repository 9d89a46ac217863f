import type { Document } from '#server/platform/documents/collection.ts';
import type { Alert, Condition } from '#shared/api/alerts.ts';
import { type FeedCollection, type FeedShape, feedKind } from '#shared/feeds/kinds.ts';
import type { INTAKE } from '#shared/reports.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { StoredWatch } from '../../watchlist/index.ts';

export type MatchedCollection = FeedCollection | 'kev' | typeof INTAKE;

export function shapeOf(collection: MatchedCollection): FeedShape | 'vulnerability' {
  return feedKind(collection)?.shape ?? 'vulnerability';
}

export type WatchOf<Name extends WatchCollection> = Extract<StoredWatch, { collection: Name }>;

/** That an item concerns a watch, and why. */
export interface Match extends Pick<Alert, 'reason' | 'confidence' | 'level' | 'beforeArrival'> {
  watch: StoredWatch;
  condition?: Condition;
}

/** The surest match of a watch comes first. It never reads the clock, so a match holds until the item or the watch changes. */
export type MatchItem = (item: Document) => Match[];

/** How watches of one kind are matched. Whether one of them matches must not depend on the others. */
export interface Rule<Watch = StoredWatch> {
  collections: MatchedCollection[];
  createIndex(): WatchIndex<Watch>;
}

export interface WatchIndex<Watch = StoredWatch> {
  add(watch: Watch): void;
  /** Gets the very object that was added. */
  remove(watch: Watch): void;
  /** May first load data that only this collection needs. The answer follows later changes to the index. */
  matchIn(collection: MatchedCollection): MatchItem | Promise<MatchItem>;
}
