import type { Db } from '#server/platform/database/engine.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { mentionsInArticle, subjectOf } from './find-mentions.ts';
import { type KnownActors, recentlyKnownActors } from './known-actors.ts';
import { type Scan, storeScan } from './store.ts';

const scannedAhead = new WeakMap<Article, Scan>();

export function scanOf(collection: ArticleCollection, article: Article, names: KnownActors): Scan {
  return {
    namesVersion: names.version,
    actorName: subjectOf(collection, article),
    mentions: mentionsInArticle(collection, article, names),
  };
}

/** Reads an article that is about to be saved, so that its transaction has only to store the result. */
export async function scanAhead(db: Db, collection: ArticleCollection, article: Article): Promise<void> {
  scannedAhead.set(article, scanOf(collection, article, await recentlyKnownActors(db, db)));
}

export async function scanSavedArticle(
  db: Db,
  trx: Db,
  { seq, collection, article }: SavedArticle,
): Promise<void> {
  const scan = scannedAhead.get(article) ?? scanOf(collection, article, await recentlyKnownActors(db, trx));
  await storeScan(trx, seq, scan);
}
