import { setImmediate } from 'node:timers/promises';
import { readAdminSettings } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { engineOf, exclusively } from '#server/platform/database/engine-of.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import { DAY, MINUTE, timestamp } from '#server/platform/time.ts';
import type { Article, DeletedArticle } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import { ARTICLE_COLLECTIONS, type ArticleCollection } from '#shared/articles/kinds.ts';
import { auditArticle } from './audit-entries.ts';
import { findLive, findStored } from './store.ts';
import { releaseUnsavedTexts } from './unsaved-texts.ts';
import { removeHead, storeHeads } from './write.ts';

const UNDO_PERIOD_MS = MINUTE;

/** It is gone at once from every list, search and address, but can be brought back until it is purged. */
export function deleteArticle(db: Db, collection: ArticleCollection, id: string): Promise<boolean> {
  return exclusively(db, collection, async (trx) => {
    const stored = await findLive(trx, collection, id);
    if (!stored) return false;
    await auditArticle(trx, { ...stored, collection }, { verb: 'Deleted' });
    await removeHead(trx, collection, stored.seq);
    return setDeletedAt(trx, stored.seq, timestamp());
  });
}

export function undeleteArticle(
  db: Db,
  collection: ArticleCollection,
  id: string,
): Promise<Article | undefined> {
  return exclusively(db, collection, async (trx) => {
    const stored = await findStored(trx, collection, id);
    if (!stored?.deletedAt) return stored?.article;
    if (!(await setDeletedAt(trx, stored.seq, null))) return undefined;
    await auditArticle(trx, { ...stored, collection }, { verb: 'Undeleted' });
    await storeHeads(trx, collection, [stored]);
    return stored.article;
  });
}

/** The most recently deleted first. */
export async function listDeletedArticles(
  db: Db,
  { limit, offset, deletedBefore }: { limit: number; offset: number; deletedBefore?: string },
): Promise<Page<DeletedArticle>> {
  const periodMs = await trashPeriodMs(db);
  let deleted = db.selectFrom('articles').where('deletedAt', 'is not', null);
  if (deletedBefore) deleted = deleted.where('deletedAt', '<', new Date(deletedBefore).toISOString());
  const rows = await deleted
    .select(['collection', 'id', 'deletedAt', 'data'])
    .$narrowType<{ deletedAt: string }>()
    .orderBy('deletedAt', 'desc')
    .limit(limit)
    .offset(offset)
    .execute();
  const items = rows.map(({ data, ...row }) => ({
    ...row,
    title: fromJson<Article>(data).title ?? '',
    purgeAt: new Date(Date.parse(row.deletedAt) + periodMs).toISOString(),
  }));
  return { items, total: await countRows(deleted) };
}

export async function purgeDeletedArticles(db: Db): Promise<void> {
  const deletedBy = timestamp(-(await trashPeriodMs(db)));
  const due = await db
    .selectFrom('articles')
    .select(['collection', 'id'])
    .where('collection', 'in', ARTICLE_COLLECTIONS)
    .where('deletedAt', '<=', deletedBy)
    .execute();
  for (const { collection, id } of due) {
    await purge(db, collection, id, deletedBy);
    await setImmediate();
  }
  if (due.length > 0) await engineOf(db).scrub(db);
}

export async function purgeArticle(db: Db, collection: ArticleCollection, id: string): Promise<boolean> {
  const wasThere = await purge(db, collection, id, timestamp());
  await engineOf(db).scrub(db);
  return wasThere;
}

/** Revisions, attachments and search text go with the row. */
function purge(db: Db, collection: ArticleCollection, id: string, deletedBy: string): Promise<boolean> {
  return exclusively(db, collection, async (trx) => {
    const stored = await findStored(trx, collection, id);
    if (!stored?.deletedAt || stored.deletedAt > deletedBy) return false;
    await releaseUnsavedTexts(trx, stored);
    await trx.deleteFrom('articles').where('seq', '=', stored.seq).execute();
    await auditArticle(trx, { ...stored, collection }, { verb: 'Purged' });
    return true;
  });
}

async function trashPeriodMs(db: Db): Promise<number> {
  return Math.max((await readAdminSettings(db)).trashDays * DAY, UNDO_PERIOD_MS);
}

async function setDeletedAt(trx: Db, seq: number, deletedAt: string | null): Promise<boolean> {
  const result = await trx
    .updateTable('articles')
    .set({ deletedAt })
    .where('seq', '=', seq)
    .executeTakeFirstOrThrow();
  return result.numUpdatedRows > 0n;
}
