import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { createTurns } from '#server/platform/turns.ts';
import {
  readWatchlist,
  type StoredWatch,
  unmatchedMarks,
  WATCHLIST_LOCK,
  watchlistVersion,
} from '../watchlist/index.ts';
import { type Arrival, alertOn, matchItems } from './findings.ts';
import { matchAgainstHistory } from './history.ts';
import { createMatcher, type Matcher } from './matching/matcher.ts';

const WATCHES_AT_ONCE = 10_000;

export interface Alerting {
  /** Runs in the transaction that stores the items, so an item is never there without its alerts. */
  matchArrival(trx: Db, arrival: Arrival): Promise<void>;
  /** Matches new and changed watches against what is stored. What a crash interrupts, the next call finishes. */
  matchHistory(): Promise<void>;
}

interface Snapshot {
  version: string;
  watches: StoredWatch[];
  matcher: Matcher;
}

export function createAlerting(db: Db): Alerting {
  const inTurn = createTurns();
  let snapshot: Snapshot | undefined;

  async function current(trx: Db): Promise<Snapshot> {
    const version = await watchlistVersion.read(trx);
    if (snapshot?.version === version) return snapshot;
    const watches = await readWatchlist(trx);
    snapshot = { version, watches, matcher: await createMatcher(watches) };
    return snapshot;
  }

  async function matchUnmatched(): Promise<void> {
    const marks = await unmatchedMarks(db);
    if (marks.size === 0) return;
    // Taken now, or the next arrival would take it inside its transaction, where other requests wait for it.
    const all = await current(db);
    const unmatched = all.watches.filter((watch) => marks.has(watch.unmatched));
    for await (const watches of inBatches(unmatched, WATCHES_AT_ONCE)) {
      const matcher = watches.length === all.watches.length ? all.matcher : await createMatcher(watches);
      await matchAgainstHistory(db, watches, matcher);
    }
  }

  return {
    async matchArrival(trx, { items, ...arrival }) {
      // No watch can be deleted between here and the commit of its alert.
      await engineOf(trx).lock(trx, WATCHLIST_LOCK);
      const { matcher } = await current(trx);
      await alertOn(trx, matchItems(matcher, arrival.collection, items), arrival);
    },
    matchHistory: () => inTurn('history', matchUnmatched),
  };
}
