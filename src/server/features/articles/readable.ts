import { type Expression, type SqlBool, sql } from 'kysely';
import { type Db, engineOf, fromJson, type Rows } from '#server/platform/db.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { markingsWithin } from '#shared/tlp.ts';

export type ArticleRows = Rows<'articles'>;

export interface StoredArticle extends SavedArticle {
  deletedAt: string | null;
}

/** Who may read an article. Every query on articles, or on what belongs to them, passes through this rule. */
function mayRead(reader: Reader, table: 'articles' | 'article_heads'): Expression<SqlBool> {
  const rules = [isWithinCeiling(reader, sql.ref(`${table}.tlp`))];
  if (reader.publishedOnly) rules.push(sql`${sql.ref(`${table}.draft`)} = 0`);
  return sql`(${sql.join(rules, sql` and `)})`;
}

function isWithinCeiling(reader: Reader, marking: Expression<unknown>): Expression<SqlBool> {
  return readsEveryMarking(reader)
    ? sql`1 = 1`
    : sql`${marking} in (${sql.join(markingsWithin(reader.ceiling))})`;
}

export function readsEveryMarking({ ceiling }: Reader): boolean {
  return ceiling === 'RED';
}

/** Without those in the trash. */
export function readableArticles(db: Db, reader: Reader): ArticleRows {
  return readableWithTrash(db, reader).where('articles.deletedAt', 'is', null);
}

export function readableWithTrash(db: Db, reader: Reader): ArticleRows {
  return db.selectFrom('articles').where(mayRead(reader, 'articles'));
}

/** The same articles as `readableArticles`, without their texts, for counting and ranking thousands. `title` is folded. */
export function readableHeads(db: Db, reader: Reader): Rows<'article_heads'> {
  return db.selectFrom('article_heads').where(mayRead(reader, 'article_heads'));
}

/** The folded text that each article is searched by. */
export function readableTexts(db: Db, reader: Reader): Rows<'article_search'> {
  const head = readableHeads(db, reader).where(
    'article_heads.seq',
    '=',
    sql.ref<number>('article_search.seq'),
  );
  return db.selectFrom('article_search').where(({ exists }) => exists(head.select('article_heads.seq')));
}

/** A condition for any of the queries above: the article's text holds the already folded needle. */
export function articleContains(db: Db, needle: string): Expression<SqlBool> {
  return sql`seq in ${engineOf(db).rowsContaining('article_search', needle)}`;
}

/** The files of articles that the reader may see, in the trash too, and uploads that belong to no article yet. */
export function readableAttachments(db: Db, reader: Reader): Rows<'attachments'> {
  const owner = readableWithTrash(db, reader).where(
    'articles.seq',
    '=',
    sql.ref<number>('attachments.articleSeq'),
  );
  return db
    .selectFrom('attachments')
    .where((file) => file('articleSeq', 'is', null).or(file.exists(owner.select('articles.seq'))));
}

/** An earlier version may have had a stricter marking than the article has now. */
export function readableRevisions(db: Db, reader: Reader, articleSeq: number): Rows<'article_revisions'> {
  const article = readableWithTrash(db, reader).select('seq').where('seq', '=', articleSeq);
  return db
    .selectFrom('article_revisions')
    .where('articleSeq', '=', articleSeq)
    .where(({ exists }) => exists(article))
    .where(isWithinCeiling(reader, engineOf(db).jsonField('data', 'tlp')));
}

/** Runs the query, and gives its documents. */
export async function articlesIn(rows: ArticleRows): Promise<SavedArticle[]> {
  const found = await rows.select(['articles.seq', 'articles.collection', 'articles.data']).execute();
  return found.map(({ data, ...row }) => ({ ...row, article: fromJson<Article>(data) }));
}

/** Undefined both when there is none and when the reader may not see it. */
export async function findArticle(
  db: Db,
  reader: Reader,
  collection: ArticleCollection,
  id: string,
): Promise<SavedArticle | undefined> {
  const rows = readableArticles(db, reader).where('collection', '=', collection).where('id', '=', id);
  return (await articlesIn(rows))[0];
}

/** The same, but it also finds an article in the trash. */
export async function findStored(
  db: Db,
  reader: Reader,
  collection: ArticleCollection,
  id: string,
): Promise<StoredArticle | undefined> {
  return (await findManyStored(db, reader, collection, [id])).get(id);
}

export async function findManyStored(
  db: Db,
  reader: Reader,
  collection: ArticleCollection,
  ids: string[],
): Promise<Map<string, StoredArticle>> {
  if (ids.length === 0) return new Map();
  const rows = await readableWithTrash(db, reader)
    .select(['id', 'seq', 'collection', 'deletedAt', 'data'])
    .where('collection', '=', collection)
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ id, data, ...row }) => [id, { ...row, article: fromJson<Article>(data) }]));
}
