import { fileTypeFromBuffer } from 'file-type';
import { audit, type NewEntry } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { Caller } from '#server/platform/http/caller.ts';
import { randomId } from '#server/platform/ids.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Attachment } from '#shared/api/attachments.ts';
import { isReadable } from '../ceiling.ts';

const UNCLAIMED_LIFETIME_MS = 7 * DAY;

interface StoredFile extends Omit<Attachment, 'size'> {
  articleSeq: number | null;
  content: Buffer;
}

/** It belongs to its uploader alone, until an article that lists it is saved. */
export async function storeAttachment(
  db: Db,
  uploadedBy: string,
  name: string,
  content: Buffer,
): Promise<Attachment> {
  if (content.length === 0) throw new Refusal('invalid', `${name} is empty.`);
  // A damaged file makes the detector throw. It is then just bytes, like any that it doesn't know.
  const detected = await fileTypeFromBuffer(content).catch(() => undefined);
  const file = { id: randomId(), name, type: detected?.mime ?? 'application/octet-stream' };
  const attachment = { ...file, size: content.length };
  await db.transaction().execute(async (trx) => {
    await trx
      .insertInto('attachments')
      .values({ ...file, uploadedBy, uploadedAt: timestamp(), content })
      .execute();
    await audit(trx, { area: 'article', action: 'Uploaded an attachment', ...described(attachment) });
  });
  return attachment;
}

/** Its name is added when the entry is read, so that a purge leaves none in the record. */
function described({ id, type, size }: Attachment): Pick<NewEntry, 'target' | 'attachmentId'> {
  return {
    target: `Type: ${type}; Size: ${size.toLocaleString('en-GB')} bytes; file ${id}`,
    attachmentId: id,
  };
}

export function auditDownload(db: Db, file: StoredFile, action: string): Promise<void> {
  const entry = described({ ...file, size: file.content.length });
  return audit(db, { area: 'export', action, ...entry, articleSeq: file.articleSeq ?? undefined });
}

export async function readAttachment(db: Db, id: string, caller: Caller): Promise<StoredFile | undefined> {
  const row = await db
    .selectFrom('attachments')
    .leftJoin('articles', 'articles.seq', 'attachments.articleSeq')
    .select(['name', 'type', 'content', 'articleSeq', 'uploadedBy', 'data'])
    .where('attachments.id', '=', id)
    .where('deletedAt', 'is', null)
    .executeTakeFirst();
  if (!row) return undefined;
  const { data, uploadedBy, ...file } = row;
  const isAllowed = data
    ? mayRead(caller, fromJson<Article>(data), id)
    : uploadedBy === caller.id && !caller.token;
  return isAllowed ? { ...file, id } : undefined;
}

/** A file that was taken out of an article is kept for its history, which may be marked higher than it is now. */
function mayRead({ ceiling }: Caller, article: Article, fileId: string): boolean {
  const isListed = article.attachments?.some(({ id }) => id === fileId) ?? false;
  return isListed ? isReadable(article, ceiling) : ceiling === 'RED';
}

/** From then on they last as long as the article, since its revisions go on referring to them. */
export async function claimAttachments(trx: Db, { seq, article }: SavedArticle): Promise<void> {
  const ids = (article.attachments ?? []).map(({ id }) => id);
  if (ids.length === 0) return;
  await trx
    .updateTable('attachments')
    .set({ articleSeq: seq })
    .where('id', 'in', ids)
    .where('articleSeq', 'is', null)
    .execute();
}

/** Those that were never saved with an article, and that no unsaved text still needs. */
export async function removeUnclaimedAttachments(db: Db): Promise<void> {
  const unclaimed = await db
    .selectFrom('attachments')
    .select('id')
    .where('articleSeq', 'is', null)
    .where('uploadedAt', '<', timestamp(-UNCLAIMED_LIFETIME_MS))
    .execute();
  for (const { id } of unclaimed) {
    const needing = db
      .selectFrom('unsaved_texts')
      .select('unsaved_texts.id')
      .where('data', 'like', `%${id}%`);
    await db
      .deleteFrom('attachments')
      .where('id', '=', id)
      .where('articleSeq', 'is', null)
      .where(({ not, exists }) => not(exists(needing)))
      .execute();
  }
}
