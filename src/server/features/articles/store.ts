import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import { noteChange } from '#server/platform/database/remembered.ts';
import { searchText, storeSearchText } from '#server/platform/database/search-text.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection, ArticleKind } from '#shared/articles/kinds.ts';
import { fold } from '#shared/text.ts';
import { DEFAULT_TLP, type Tlp } from '#shared/tlp.ts';
import { documentJson } from '../collections/index.ts';
import { searchableOf } from './content.ts';

export interface SavedArticle {
  seq: number;
  collection: ArticleCollection;
  article: Article;
}

export interface Articles {
  db: Db;
  /** How other features follow articles. It runs in the save's transaction, so both commit or neither. */
  onArticleSaved(trx: Db, saved: SavedArticle): Promise<void>;
}

/** Who saves, and in which collection. */
export interface Writer extends Articles {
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

/** Finds a deleted article too, until it is purged. */
export async function findStored(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<StoredArticle | undefined> {
  const row = await db
    .selectFrom('articles')
    .select(['seq', 'deletedAt', 'data'])
    .where('collection', '=', collection)
    .where('id', '=', id)
    .executeTakeFirst();
  return row && { seq: row.seq, deletedAt: row.deletedAt, article: fromJson<Article>(row.data) };
}

export async function findLive(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<StoredArticle | undefined> {
  const stored = await findStored(db, collection, id);
  return stored?.deletedAt === null ? stored : undefined;
}

/** The one place where an article is written, so its row, tags, search text and revision always agree. */
export async function storeArticle(trx: Db, writer: Writer, article: Article): Promise<Article> {
  const {
    kind: { collection },
    email: savedBy,
  } = writer;
  const data = documentJson(article);
  const { id, version, createdAt, updatedAt: savedAt } = article;
  const row = {
    subSection: article.subSection ?? '',
    draft: Number(article.draft),
    tlp: article.tlp ?? DEFAULT_TLP,
    createdAt,
    deletedAt: null,
    data,
  };

  const { seq: articleSeq } = await trx
    .insertInto('articles')
    .values({ collection, id, ...row })
    .onConflict((conflict) => conflict.columns(['collection', 'id']).doUpdateSet(row))
    .returning('seq')
    .executeTakeFirstOrThrow();

  await trx.deleteFrom('article_tags').where('articleSeq', '=', articleSeq).execute();
  const tags = article.tags.map((tag) => ({ articleSeq, tag }));
  if (tags.length > 0) {
    await trx
      .insertInto('article_tags')
      .values(tags)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  await storeSearchText(trx, 'article_search', [
    { seq: articleSeq, text: searchText(searchableOf(article)) },
  ]);
  await storeHead(trx, { seq: articleSeq, collection, article });
  await trx.insertInto('article_revisions').values({ articleSeq, version, savedBy, savedAt, data }).execute();
  const action = version === 1 ? 'Created' : 'Changed';
  const state = `${article.draft ? 'draft' : 'published'}, TLP:${row.tlp}`;
  await audit(trx, { area: 'article', action, target: `${collection}/${id} version ${version} (${state})` });
  await writer.onArticleSaved(trx, { seq: articleSeq, collection, article });
  return article;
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

/** Makes the article count in lists and search. */
export async function storeHead(trx: Db, { seq, collection, article }: SavedArticle): Promise<void> {
  const { draft, tlp = DEFAULT_TLP, createdAt, title = '' } = article;
  const head = {
    seq,
    collection,
    draft: Number(draft),
    tlp,
    createdAt,
    title: fold(title.trim()).slice(0, 500),
  };
  await trx
    .insertInto('article_heads')
    .values(head)
    .onConflict((conflict) => conflict.column('seq').doUpdateSet(head))
    .execute();
  await noteChange(trx, collection);
}

export async function removeHead(trx: Db, collection: ArticleCollection, seq: number): Promise<void> {
  await trx.deleteFrom('article_heads').where('seq', '=', seq).execute();
  await noteChange(trx, collection);
}
