import { setImmediate } from 'node:timers/promises';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { createTurns, inBatches } from '#server/platform/pacing.ts';
import { KEV_LOCK } from '../collector/index.ts';
import {
  markMatched,
  readWatchlist,
  type StoredWatch,
  unmatchedMarks,
  WATCHLIST_LOCK,
  watchlistVersion,
} from '../watchlist/index.ts';
import { historyOf } from './items.ts';
import { createMatcher, type MatchedCollection, type Matcher } from './matching/matcher.ts';
import { type Occasion, rematch } from './rematch.ts';
import { itemsAlertedFor } from './store.ts';

const WATCHES_AT_ONCE = 10_000;
const ITEMS_AT_ONCE = 200;
/** How a watch's `unmatched` begins if a migration set it. */
const UPGRADE_MARK = 'upgraded ';

export interface Alerting {
  /** Runs in the transaction that stores the items, so that their alerts never disagree with them. */
  matchItems(trx: Db, collection: MatchedCollection, ids: string[], isBacklog: boolean): Promise<void>;
  /** The same, for an item that is deleted. */
  withdrawItem(trx: Db, collection: MatchedCollection, item: Document): Promise<void>;
  /** Matches new and changed watches against what is stored. What a crash interrupts, the next call finishes. */
  matchHistory(): Promise<void>;
}

interface Snapshot {
  version: string;
  watches: StoredWatch[];
  matcher: Matcher;
  upgradedSeqs: ReadonlySet<number>;
}

export function createAlerting(db: Db): Alerting {
  const inTurn = createTurns();
  let snapshot: Snapshot | undefined;

  async function current(trx: Db): Promise<Snapshot> {
    const version = await watchlistVersion.read(trx);
    if (snapshot?.version === version) return snapshot;
    const watches = await readWatchlist(trx);
    const upgraded = watches.filter((watch) => watch.unmatched?.startsWith(UPGRADE_MARK));
    const upgradedSeqs = new Set(upgraded.map(({ seq }) => seq));
    snapshot = { version, watches, matcher: await createMatcher(watches), upgradedSeqs };
    return snapshot;
  }

  async function matchNow(trx: Db, ids: string[], occasion: Occasion): Promise<void> {
    await engineOf(trx).lock(trx, WATCHLIST_LOCK);
    const { matcher, upgradedSeqs } = await current(trx);
    if (!matcher.collections.includes(occasion.collection)) return;
    // An upgrade also reads stored items again, and may reach an item before its watch has been matched again.
    const known = occasion.isHistory ? { ...occasion, upgradedSeqs } : occasion;
    for await (const batch of inBatches(ids, ITEMS_AT_ONCE)) await rematch(trx, matcher, batch, known);
  }

  async function matchUnmatched(): Promise<void> {
    const marks = await unmatchedMarks(db);
    if (marks.size === 0) return;
    // Taken now, or the next arrival would take it inside its transaction, where other requests wait for it.
    const all = await current(db);
    const unmatched = all.watches.filter((watch) => marks.has(watch.unmatched));
    for await (const watches of inBatches(unmatched, WATCHES_AT_ONCE)) {
      const matcher = watches.length === all.watches.length ? all.matcher : await createMatcher(watches);
      const savedSeqs = new Set(watches.map(({ seq }) => seq));
      for (const collection of matcher.collections) {
        const ids = await candidatesIn(db, collection, matcher, [...savedSeqs]);
        for await (const batch of inBatches(ids, ITEMS_AT_ONCE)) {
          const occasion = { collection, savedSeqs, isHistory: true };
          await exclusively(db, lockOf(collection), (trx) => matchNow(trx, batch, occasion));
        }
      }
      await markMatched(db, watches);
    }
  }

  return {
    matchItems: (trx, collection, ids, isHistory) => matchNow(trx, ids, { collection, isHistory }),
    withdrawItem: (trx, collection, deleted) =>
      matchNow(trx, [deleted.id], { collection, deleted, isHistory: false }),
    matchHistory: () => inTurn('history', matchUnmatched),
  };
}

function lockOf(collection: MatchedCollection): string {
  return collection === 'kev' ? KEV_LOCK : collection;
}

/**
 * The items that the watches match in history, and those that have alerts for them, however old.
 * The search takes long and holds no lock, so what it finds is matched again under one.
 */
async function candidatesIn(
  db: Db,
  collection: MatchedCollection,
  matcher: Matcher,
  watchSeqs: number[],
): Promise<string[]> {
  // Items that were being stored when the watch was saved don't know of it. Taking their lock waits for them.
  await exclusively(db, lockOf(collection), () => Promise.resolve());
  const ids = new Set(await itemsAlertedFor(db, collection, watchSeqs));
  for await (const items of historyOf(db, collection)) {
    await setImmediate();
    for (const { item } of items) if (matcher.match(collection, item).length > 0) ids.add(item.id);
  }
  return [...ids];
}
