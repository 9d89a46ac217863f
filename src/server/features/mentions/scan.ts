import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { SECOND } from '#server/platform/time.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { findLive, type SavedArticle } from '../articles/index.ts';
import { mentionsInArticle, subjectOf } from './find-mentions.ts';
import { type KnownActors, knownActors, recentlyKnownActors } from './known-actors.ts';
import { staleArticles, storeScan } from './store.ts';

const BATCH_SIZE = 2;

/** A run ends after this long, so that it never holds up a shutdown. The next one carries on. */
const RUN_MS = 2 * SECOND;

export async function scanSavedArticle(db: Db, trx: Db, saved: SavedArticle): Promise<void> {
  await scan(trx, saved, await recentlyKnownActors(db, trx));
}

/** Reads articles again when the actor names have changed. */
export async function rescanArticles(db: Db): Promise<void> {
  const names = await knownActors(db);
  const endsAt = performance.now() + RUN_MS;
  for (const collection of ARTICLE_COLLECTIONS) {
    for await (const ids of inBatches(await staleArticles(db, collection, names.version), BATCH_SIZE)) {
      if (performance.now() > endsAt) return;
      // Saves take the same lock, so newer text is never indexed as older.
      await exclusively(db, collection, async (trx) => {
        for (const id of ids) {
          const stored = await findLive(trx, collection, id);
          if (stored) await scan(trx, { ...stored, collection }, names);
        }
      });
    }
  }
}

function scan(trx: Db, { seq, collection, article }: SavedArticle, names: KnownActors): Promise<void> {
  return storeScan(
    trx,
    { articleSeq: seq, namesVersion: names.version, actorName: subjectOf(collection, article) },
    mentionsInArticle(collection, article, names),
  );
}
