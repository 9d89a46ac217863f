import { setImmediate } from 'node:timers/promises';
import { type Db, engineOf, exclusively } from '#server/platform/db.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { createTurns, inBatches, inSlices, repeatInSlices } from '#server/platform/pacing.ts';
import type { Portal } from '#server/platform/portal.ts';
import { DEFAULT_NEWS } from '#shared/feeds/kinds.ts';
import { WATCH_KINDS } from '#shared/watches/kinds.ts';
import { KEV_LOCK } from '../collector/index.ts';
import {
  changesAfter,
  clearMarks,
  maySeeWatchlist,
  type StoredWatch,
  unmatchedMarks,
  WATCHLIST_LOCK,
} from '../watchlist/index.ts';
import { historyOf } from './items.ts';
import { createMatcher, matcherOf } from './matching/matcher.ts';
import type { MatchedCollection, MatchItem } from './matching/rule.ts';
import { type Occasion, rematch } from './rematch.ts';
import { itemsAlertedFor } from './store.ts';
import { alertOnTrips, isAdviceLevel } from './trip-advice.ts';

/** Up to this many saved watches get a matcher of their own, which searches history faster than that of all watches. */
const FEW_WATCHES = 2000;
const ITEMS_AT_ONCE = 200;
/** How a watch's `unmatched` begins if a migration set it. */
const UPGRADE_MARK = 'upgraded ';

export interface Alerting {
  /** Does the slow part of the next two before their transaction begins: after a start, it indexes every watch. */
  prepare(collection: MatchedCollection): Promise<void>;
  /** Runs in the transaction that stores the items, so that their alerts never disagree with them. */
  matchItems(trx: Db, collection: MatchedCollection, ids: string[], isBacklog: boolean): Promise<void>;
  /** The same, for an item that is deleted. */
  withdrawItem(trx: Db, collection: MatchedCollection, item: Document): Promise<void>;
  /** Matches new and changed watches against what is stored. What a crash interrupts, the next call finishes. */
  matchHistory(stopping?: AbortSignal): Promise<void>;
  watchesNamedIn: Portal['watchesNamedIn'];
}

export function createAlerting(db: Db): Alerting {
  const inTurn = createTurns();
  const matcher = createMatcher();
  let applied = 0;

  /**
   * Applies the changes that any process has made to the watchlist since the last call. Calls may overlap and each
   * change is applied once. None waits for another, which could be waiting for the caller's own transaction.
   */
  function catchUp(from: Db, stopping?: AbortSignal): Promise<void> {
    return repeatInSlices(async () => {
      const changes = await changesAfter(from, applied);
      for await (const { position, seq, watch } of inSlices(changes)) {
        if (position <= applied) continue;
        matcher.set(seq, watch);
        applied = position;
      }
      return changes.length > 0;
    }, stopping);
  }

  async function matchNow(trx: Db, ids: string[], occasion: Omit<Occasion, 'isUpgraded'>): Promise<void> {
    await engineOf(trx).lock(trx, WATCHLIST_LOCK);
    await catchUp(trx);
    if (!matcher.collections().includes(occasion.collection)) return;
    const match = await matcher.matchIn(occasion.collection);
    // An upgrade also reads stored items again, and may reach an item before its watch has been matched again.
    const isUpgraded = (seq: number): boolean =>
      occasion.isHistory && Boolean(matcher.get(seq)?.unmatched?.startsWith(UPGRADE_MARK));
    for await (const batch of inBatches(ids, ITEMS_AT_ONCE))
      await rematch(trx, match, batch, { ...occasion, isUpgraded });
  }

  async function matchUnmatched(stopping?: AbortSignal): Promise<void> {
    const marks = await unmatchedMarks(db);
    if (marks.size === 0) return;
    await catchUp(db, stopping);
    const seqs = [...marks.keys()];
    const watches = seqs.flatMap((seq) => matcher.get(seq) ?? []);
    const trips = watches.filter(({ collection }) => collection === 'trips');
    const saved = seqs.length > FEW_WATCHES ? matcher : await matcherOf(watches);
    for (const collection of saved.collections()) {
      const ids = await candidatesIn(db, collection, await saved.matchIn(collection), marks, stopping);
      for await (const batch of inBatches(ids, ITEMS_AT_ONCE, stopping)) {
        const occasion = { collection, saved: marks, isHistory: true };
        await exclusively(db, lockOf(collection), (trx) => matchNow(trx, batch, occasion));
      }
    }
    if (stopping?.aborted) return;
    await alertOnTrips(
      db,
      trips.map(({ watch }) => watch.id),
    );
    await clearMarks(db, [...marks.values()]);
  }

  return {
    async prepare(collection) {
      await catchUp(db);
      await matcher.matchIn(collection);
    },
    matchItems: (trx, collection, ids, isHistory) => matchNow(trx, ids, { collection, isHistory }),
    withdrawItem: (trx, collection, deleted) =>
      matchNow(trx, [deleted.id], { collection, deleted, isHistory: false }),
    async watchesNamedIn(reader, sentences) {
      if (!maySeeWatchlist(reader)) return [];
      await catchUp(db);
      const match = await matcher.matchIn(DEFAULT_NEWS);
      const named = new Set<StoredWatch>();
      for await (const title of inSlices(sentences)) {
        for (const { watch, confidence, condition } of match({ id: '', title })) {
          // A supplier's name among other words is never more than possible.
          const isSure = confidence === 'strong' || (watch.collection === 'suppliers' && !condition);
          if (isSure && WATCH_KINDS[watch.collection].matchesByName) named.add(watch);
        }
      }
      return [...named];
    },
    matchHistory: (stopping) => inTurn('history', () => matchUnmatched(stopping)),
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
  match: MatchItem,
  saved: ReadonlyMap<number, string>,
  stopping?: AbortSignal,
): Promise<string[]> {
  // Items that were being stored when the watch was saved don't know of it. Taking their lock waits for them.
  await exclusively(db, lockOf(collection), () => Promise.resolve());
  const ids = new Set(await itemsAlertedFor(db, collection, [...saved.keys()]));
  for await (const items of historyOf(db, collection)) {
    if (stopping?.aborted) break;
    for await (const { item } of inSlices(items))
      if (match(item).some(({ watch }) => saved.has(watch.seq))) ids.add(item.id);
    await setImmediate();
  }
  return [...ids].filter((id) => !isAdviceLevel(id));
}
