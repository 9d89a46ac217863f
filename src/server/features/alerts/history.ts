import { setImmediate } from 'node:timers/promises';
import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { newestArrivals } from '../feeds/index.ts';
import { KEV_LOCK } from '../reference/index.ts';
import { existingSeqs, markMatched, type StoredWatch, WATCHLIST_LOCK } from '../watchlist/index.ts';
import { type Arrival, alertOn, type MatchedItem, matchItems } from './findings.ts';
import { kevItems } from './kev-items.ts';
import type { MatchedCollection, Matcher } from './matching/matcher.ts';
import { alertIdOf } from './raise.ts';
import { ALERTS_LOCK, deleteAlerts, openQuietAlertsOf } from './store.ts';

const BATCH_SIZE = 200;
/** An old headline that names a keyword is of little use, and there may be a million. */
const NEWS_HISTORY = 20_000;

/** Gives the watches the quiet alerts that stored items earn them. `matcher` is made from those watches. */
export async function matchAgainstHistory(db: Db, watches: StoredWatch[], matcher: Matcher): Promise<void> {
  const earned = new Set<string>();
  for (const collection of matcher.collections) {
    for await (const items of historyOf(db, collection)) {
      await setImmediate();
      const matched = matchItems(matcher, collection, items);
      if (matched.length === 0) continue;
      const findings = await exclusively(db, collection, async (trx) => {
        // In the order in which arriving items take the two locks.
        await engineOf(trx).lock(trx, WATCHLIST_LOCK);
        return alertOn(trx, await withoutDeleted(trx, matched), { collection, isBacklog: true });
      });
      for (const finding of findings) earned.add(alertIdOf(finding));
    }
  }
  for await (const batch of inBatches(watches, 500)) {
    await dropOutdated(db, batch, earned);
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
async function withoutDeleted(trx: Db, matched: MatchedItem[]): Promise<MatchedItem[]> {
  const seqs = new Set(matched.flatMap(({ matches }) => matches.map(({ watch }) => watch.seq)));
  const existing = await existingSeqs(trx, [...seqs]);
  return matched
    .map((item) => ({ ...item, matches: item.matches.filter(({ watch }) => existing.has(watch.seq)) }))
    .filter(({ matches }) => matches.length > 0);
}

/** After a watch is corrected, the quiet alerts that it no longer earns go, unless someone has taken them up. */
function dropOutdated(db: Db, watches: StoredWatch[], earned: Set<string>): Promise<void> {
  const seqs = watches.map(({ seq }) => seq);
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    const outdated = (await openQuietAlertsOf(trx, seqs))
      .filter(({ id, quiet, handledBy }) => !earned.has(id) && quiet === 'history' && handledBy === null)
      .map(({ id }) => id);
    await deleteAlerts(trx, outdated);
  });
}
