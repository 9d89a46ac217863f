import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { Portal } from '#server/platform/portal.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection, ArticleKind } from '#shared/articles/kinds.ts';
import type { Tlp } from '#shared/tlp.ts';

/** Who saves, and in which collection. */
export interface Writer extends Portal {
  kind: ArticleKind;
  email: string;
  /** Of an API token, which may not write to an article that it can't read. */
  ceiling?: Tlp;
}

export interface StoredArticle {
  seq: number;
  deletedAt: string | null;
  article: Article;
}

/** By id. It finds deleted articles too, until they are purged. */
export async function findManyStored(
  db: Db,
  collection: ArticleCollection,
  ids: string[],
): Promise<Map<string, StoredArticle>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('articles')
    .select(['id', 'seq', 'deletedAt', 'data'])
    .where('collection', '=', collection)
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ id, data, ...row }) => [id, { ...row, article: fromJson<Article>(data) }]));
}

export async function findStored(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<StoredArticle | undefined> {
  return (await findManyStored(db, collection, [id])).get(id);
}

export async function findLive(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<StoredArticle | undefined> {
  const stored = await findStored(db, collection, id);
  return stored?.deletedAt === null ? stored : undefined;
}

export async function findRevision(
  db: Db,
  articleSeq: number,
  version: number,
): Promise<Article | undefined> {
  const row = await db
    .selectFrom('article_revisions')
    .select('data')
    .where('articleSeq', '=', articleSeq)
    .where('version', '=', version)
    .executeTakeFirst();
  return row && fromJson<Article>(row.data);
}
