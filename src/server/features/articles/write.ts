import type { Db } from '#server/platform/database/engine.ts';
import { noteChange } from '#server/platform/database/remembered.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { searchText, storeChangedSearchText } from '#server/platform/database/search-text.ts';
import { documentJson } from '#server/platform/documents/collection.ts';
import type { Pass } from '#server/platform/passes.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { fold } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { auditArticle } from './audit-entries.ts';
import type { Writer } from './store.ts';
import { searchableOf } from './versions.ts';

interface Save {
  article: Article;
  /** The version that it replaces. */
  before?: Article;
  /** For its audit entry. */
  details?: string[];
}

/** A save, with what can be worked out before its transaction. */
export interface Prepared extends Save {
  data: string;
  text: string;
}

interface Numbered extends Prepared {
  seq: number;
}

const CHANGING_COLUMNS = ['subSection', 'draft', 'tlp', 'createdAt', 'deletedAt', 'data'] as const;

export function prepare(save: Save): Prepared {
  return { ...save, data: documentJson(save.article), text: searchText(searchableOf(save.article)) };
}

export async function writeArticle(trx: Db, writer: Writer, save: Save): Promise<Article> {
  await writeArticles(trx, writer, [prepare(save)]);
  return save.article;
}

/**
 * The one place where articles are written, so their rows, tags, search texts and revisions always agree.
 * Several versions of one article come oldest first.
 */
export async function writeArticles(trx: Db, writer: Writer, prepared: Prepared[]): Promise<void> {
  const { collection } = writer.kind;
  const versions = await storeRows(trx, collection, prepared);
  const newest = newestOf(versions);
  await storeTags(trx, newest);
  await storeChangedSearchText(trx, 'article_search', newest);
  await storeHeads(trx, collection, newest);
  await storeRevisions(trx, writer.email, versions);

  for (const { seq, article, before, details } of versions) {
    const saved = { seq, collection, article };
    await auditArticle(trx, saved, { verb: before ? 'Changed' : 'Created', details }, before);
    await writer.onArticleSaved(trx, saved);
  }
}

function newestOf<Version extends Prepared>(versions: Version[]): Version[] {
  return [...new Map(versions.map((version) => [version.article.id, version])).values()];
}

async function storeRows(trx: Db, collection: ArticleCollection, versions: Prepared[]): Promise<Numbered[]> {
  const rows = newestOf(versions).map(({ article, data }) => ({
    collection,
    id: article.id,
    subSection: article.subSection ?? '',
    draft: Number(article.draft),
    tlp: article.tlp ?? DEFAULT_TLP,
    createdAt: article.createdAt,
    deletedAt: null,
    data,
  }));
  const written = await trx
    .insertInto('articles')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['collection', 'id'])
        .doUpdateSet(({ ref }) =>
          Object.fromEntries(CHANGING_COLUMNS.map((column) => [column, ref(`excluded.${column}`)])),
        ),
    )
    .returning(['id', 'seq'])
    .execute();

  const seqs = new Map(written.map(({ id, seq }) => [id, seq]));
  return versions.map((version) => {
    const seq = seqs.get(version.article.id);
    if (seq === undefined) throw new Error(`The database changed the id "${version.article.id}".`);
    return { ...version, seq };
  });
}

async function storeTags(trx: Db, articles: Numbered[]): Promise<void> {
  const seqs = articles.map(({ seq }) => seq);
  await trx.deleteFrom('article_tags').where('articleSeq', 'in', seqs).execute();
  const tags = articles.flatMap(({ seq, article }) => article.tags.map((tag) => ({ articleSeq: seq, tag })));
  if (tags.length === 0) return;
  await trx
    .insertInto('article_tags')
    .values(tags)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

async function storeRevisions(trx: Db, savedBy: string, versions: Numbered[]): Promise<void> {
  const revisions = versions.map(({ seq, article, data }) => ({
    articleSeq: seq,
    version: article.version,
    savedBy,
    savedAt: article.updatedAt,
    data,
  }));
  await trx.insertInto('article_revisions').values(revisions).execute();
}

/** Makes the articles count in lists and search. */
export async function storeHeads(
  trx: Db,
  collection: ArticleCollection,
  articles: Omit<SavedArticle, 'collection'>[],
): Promise<void> {
  const heads = articles.map(({ seq, article: { draft, tlp = DEFAULT_TLP, createdAt, title = '' } }) => ({
    seq,
    collection,
    draft: Number(draft),
    tlp,
    createdAt,
    title: fold(title.trim()).slice(0, 500),
  }));
  const seqs = heads.map(({ seq }) => seq);
  await trx.deleteFrom('article_heads').where('seq', 'in', seqs).execute();
  await trx.insertInto('article_heads').values(heads).execute();
  await noteChange(trx, collection);
}

export async function removeHead(trx: Db, collection: ArticleCollection, seq: number): Promise<void> {
  await trx.deleteFrom('article_heads').where('seq', '=', seq).execute();
  await noteChange(trx, collection);
}

/** One at a time, since an article may be a megabyte. Those in the trash too, since they may come back. */
export function articleSearchPass(collection: ArticleCollection): Pass<string> {
  return {
    name: `search text of ${collection} in plain signs`,
    lock: collection,
    async step(trx, after) {
      const row = await trx
        .selectFrom('articles')
        .select(['seq', 'id', 'deletedAt', 'data'])
        .where('collection', '=', collection)
        .where('id', '>', after ?? '')
        .orderBy('id')
        .limit(1)
        .executeTakeFirst();
      if (!row) return undefined;

      const { seq } = row;
      const article = fromJson<Article>(row.data);
      const text = searchText(searchableOf(article));
      const hasChanged = await storeChangedSearchText(trx, 'article_search', [{ seq, text }]);
      if (hasChanged && !row.deletedAt) await storeHeads(trx, collection, [{ seq, article }]);
      return row.id;
    },
  };
}
