import type { Db } from '#server/platform/database/engine.ts';
import { noteChange } from '#server/platform/database/remembered.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { fold } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';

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
