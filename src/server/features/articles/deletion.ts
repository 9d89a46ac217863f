import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { findLive, findStored } from './store.ts';

const UNDO_PERIOD_MS = MINUTE;

/** It is gone at once from every list, search and address, but can be brought back until it is purged. */
export function deleteArticle(db: Db, collection: ArticleCollection, id: string): Promise<boolean> {
  return exclusively(db, collection, async (trx) => {
    const stored = await findLive(trx, collection, id);
    if (stored) await setDeletedAt(trx, stored.seq, timestamp());
    return stored !== undefined;
  });
}

export function undeleteArticle(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<Article | undefined> {
  return exclusively(db, collection, async (trx) => {
    const stored = await findStored(trx, collection, id);
    return stored && (await setDeletedAt(trx, stored.seq, null)) ? stored.article : undefined;
  });
}

/** Revisions, tags and search text go with the row. */
export async function purgeDeletedArticles(db: Db): Promise<void> {
  const { numDeletedRows } = await db
    .deleteFrom('articles')
    .where('deletedAt', '<=', timestamp(-UNDO_PERIOD_MS))
    .executeTakeFirstOrThrow();
  if (numDeletedRows > 0n) await engineOf(db).scrub(db);
}

async function setDeletedAt(trx: Db, seq: number, deletedAt: string | null): Promise<boolean> {
  const result = await trx
    .updateTable('articles')
    .set({ deletedAt })
    .where('seq', '=', seq)
    .executeTakeFirstOrThrow();
  return result.numUpdatedRows > 0n;
}
