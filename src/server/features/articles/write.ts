import type { Db } from '#server/platform/database/engine.ts';
import { searchText, storeChangedSearchText } from '#server/platform/database/search-text.ts';
import { documentJson } from '#server/platform/documents/collection.ts';
import type { Article } from '#shared/api/articles.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { auditArticle } from './audit-entries.ts';
import { searchableOf } from './content.ts';
import { storeHeads } from './heads.ts';
import type { Writer } from './store.ts';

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
