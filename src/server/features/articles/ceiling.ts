import { type Expression, type SqlBool, sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { DEFAULT_TLP, isWithin, markingsWithin, type Tlp } from '#shared/tlp.ts';
import { findArticle } from './readable.ts';

export function isReadable({ tlp = DEFAULT_TLP }: { tlp?: Tlp }, ceiling: Tlp): boolean {
  return isWithin(tlp, ceiling);
}

export function findLive(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<SavedArticle | undefined> {
  return findArticle(db, THE_PORTAL, collection, id);
}

/** For any query on `articles` or `article_heads`. Without a ceiling to apply it adds nothing, so signed-in users' lists stay on their index. */
export function withinCeiling(ceiling: Tlp): Expression<SqlBool> {
  return ceiling === 'RED' ? sql`1 = 1` : sql`tlp in (${sql.join(markingsWithin(ceiling))})`;
}
