import { setImmediate } from 'node:timers/promises';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import { createTurns } from '#server/platform/turns.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { newestArrivals } from '../feeds/index.ts';
import { KEV_LOCK } from '../reference/index.ts';
import { markMatched, readWatchlist, type StoredWatch, watchlistVersion } from '../watchlist/index.ts';
import { type Arrival, alertOn } from './findings.ts';
import { kevItems } from './kev-items.ts';
import { createMatcher, type MatchedCollection, type Matcher } from './matching/matcher.ts';
import { alertIdOf } from './raise.ts';
import { ALERTS_LOCK } from './store.ts';

const BATCH_SIZE = 200;
const WATCHES_AT_ONCE = 10_000;
/** An old headline that names a keyword is of little use, and there may be a million. */
const NEWS_HISTORY = 20_000;

export interface Alerting {
  /** Runs in the transaction that stores the items, so an item is never there without its alerts. */
  matchArrival(trx: Db, arrival: Arrival): Promise<void>;
  /** Matches new and changed watches against what is stored. What a crash interrupts, the next call finishes. */
  matchHistory(): Promise<void>;
}

export function createAlerting(db: Db): Alerting {
  const inTurn = createTurns();
  let cached: { version: string; matcher: Matcher } | undefined;

  async function currentMatcher(trx: Db): Promise<Matcher> {
    const version = await watchlistVersion.read(trx);
    if (version !== cached?.version)
      cached = { version, matcher: await createMatcher(await readWatchlist(trx, 'all')) };
    return cached.matcher;
  }

  return {
    async matchArrival(trx, arrival) {
      // No watch can be deleted between here and the commit of its alert.
      await engineOf(trx).lock(trx, 'watchlist');
      await alertOn(trx, await currentMatcher(trx), arrival);
    },

    matchHistory: () =>
      inTurn('history', async () => {
        for await (const watches of inBatches(await readWatchlist(db, 'unmatched'), WATCHES_AT_ONCE)) {
          await matchAgainstHistory(db, watches);
        }
        // Now, rather than inside the next arrival's transaction, where every other request would wait for it.
        await currentMatcher(db);
      }),
  };
}

async function matchAgainstHistory(db: Db, watches: StoredWatch[]): Promise<void> {
  const matcher = await createMatcher(watches);
  const found = new Set<string>();
  for (const collection of matcher.collections) {
    for await (const items of historyOf(db, collection)) {
      await setImmediate();
      const matching = items.filter(({ item }) => matcher.match(collection, item).length > 0);
      if (matching.length === 0) continue;
      const findings = await exclusively(db, collection, async (trx) => {
        // In the order in which arriving items take the two locks.
        await engineOf(trx).lock(trx, 'watchlist');
        const current = await withoutDeleted(trx, matcher, matching, collection);
        return alertOn(trx, current, { collection, items: matching, isBacklog: true });
      });
      for (const finding of findings) found.add(alertIdOf(finding));
    }
  }
  for await (const batch of inBatches(watches, 500)) {
    await dropOutdated(db, batch, found);
    await markMatched(db, batch);
  }
}

async function* historyOf(db: Db, collection: MatchedCollection): AsyncGenerator<Arrival['items']> {
  // Items that were being stored when the watch was saved don't know of it. Taking their lock waits for them.
  await exclusively(db, collection === 'kev' ? KEV_LOCK : collection, () => Promise.resolve());
  if (collection === 'kev') return yield* inBatches(await kevItems(db), BATCH_SIZE);

  const most =
    collection === 'scraped_events' || collection === 'ransomlook_news'
      ? Number.POSITIVE_INFINITY
      : NEWS_HISTORY;
  let before: number | undefined;
  for (let read = 0; read < most; read += BATCH_SIZE) {
    const items = await newestArrivals(db, collection, { before, limit: BATCH_SIZE });
    if (items.length === 0) return;
    yield items;
    before = items.at(-1)?.seq;
  }
}

/** A watch may be deleted while its history is being matched. */
async function withoutDeleted(
  trx: Db,
  matcher: Matcher,
  items: Arrival['items'],
  collection: MatchedCollection,
): Promise<Matcher> {
  const seqs = items.flatMap(({ item }) => matcher.match(collection, item).map(({ watch }) => watch.seq));
  const rows = await trx
    .selectFrom('watches')
    .select('seq')
    .where('seq', 'in', [...new Set(seqs)])
    .execute();
  const existing = new Set(rows.map(({ seq }) => seq));
  return {
    ...matcher,
    match: (...asked) => matcher.match(...asked).filter(({ watch }) => existing.has(watch.seq)),
  };
}

/** After a watch is corrected, the quiet alerts that it no longer earns go, unless someone has taken them up. */
async function dropOutdated(db: Db, watches: StoredWatch[], found: Set<string>): Promise<void> {
  await exclusively(db, ALERTS_LOCK, async (trx) => {
    const untouched = await trx
      .selectFrom('alerts')
      .select(['id', 'data'])
      .where(
        'watchSeq',
        'in',
        watches.map(({ seq }) => seq),
      )
      .where('status', '=', 'open')
      .where('quiet', '=', 1)
      .execute();
    const outdated = untouched.filter(({ id, data }) => {
      const { quiet, handledBy } = fromJson<Alert>(data);
      return !found.has(id) && quiet === 'history' && handledBy === null;
    });
    for (const { id } of outdated) await trx.deleteFrom('alerts').where('id', '=', id).execute();
  });
}
