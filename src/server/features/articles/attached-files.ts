import { sql } from 'kysely';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson, toJson } from '#server/platform/database/rows.ts';
import { refuseAsAboveCeiling } from '#server/platform/documents/collection.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Tlp } from '#shared/tlp.ts';
import type { StoredArticle, Writer } from './store.ts';

type Earlier = Pick<StoredArticle, 'seq' | 'article'>;

/** Of the files that the article did not list before, those that already belong to an article. */
async function ownedNewcomers(
  db: Db,
  article: Article,
  earlier?: Earlier,
): Promise<{ id: string; articleSeq: number | null }[]> {
  const before = new Set(earlier?.article.attachments?.map(({ id }) => id));
  const ids = (article.attachments ?? []).map(({ id }) => id).filter((id) => !before.has(id));
  if (ids.length === 0) return [];
  return db
    .selectFrom('attachments')
    .select(['id', 'articleSeq'])
    .where('id', 'in', ids)
    .where('articleSeq', 'is not', null)
    .execute();
}

/** A token could otherwise read a file that was taken out of an article, by listing it again. */
export async function refuseRemovedFiles(
  db: Db,
  ceiling: Tlp,
  article: Article,
  earlier: Earlier,
): Promise<void> {
  if (ceiling === 'RED') return;
  const removed = (await ownedNewcomers(db, article, earlier)).find(
    (file) => file.articleSeq === earlier.seq,
  );
  if (removed) refuseAsAboveCeiling(`Attachment ${removed.id}`);
}

/**
 * A file shares the marking and the deletion of one article. Text that is recovered into a second article
 * still lists the first one's files, so the second gets copies.
 */
export async function withOwnFiles(
  trx: Db,
  { kind, ceiling = 'RED' }: Writer,
  article: Article,
  earlier?: Earlier,
): Promise<Article> {
  if (ceiling !== 'RED') return article;
  const borrowed = (await ownedNewcomers(trx, article, earlier)).filter(
    ({ articleSeq }) => articleSeq !== earlier?.seq,
  );
  if (borrowed.length === 0) return article;

  let data = toJson(article);
  const copied = ['uploadedBy', 'uploadedAt', 'name', 'type', 'content'] as const;
  for (const { id } of borrowed) {
    const copyId = derivedId(`${kind.collection}/${article.id}/${id}`);
    const original = trx.selectFrom('attachments').where('id', '=', id);
    await trx
      .insertInto('attachments')
      .columns(['id', ...copied])
      .expression(original.select([sql.lit(copyId).as('id'), ...copied]))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    data = data.replaceAll(id, copyId);
  }
  const { attachments = [], ...rest } = fromJson<Article>(data);
  return { ...rest, attachments: [...new Map(attachments.map((file) => [file.id, file])).values()] };
}
