import { fileTypeFromBuffer } from 'file-type';
import type { Db } from '#server/platform/database/engine.ts';
import type { Caller } from '#server/platform/http/caller.ts';
import { randomId } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Attachment } from '#shared/api/attachments.ts';
import { type SavedArticle, withinCeiling } from '../articles/index.ts';

const UNCLAIMED_LIFETIME_MS = 7 * DAY;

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
  await db
    .insertInto('attachments')
    .values({ ...file, uploadedBy, uploadedAt: timestamp(), content })
    .execute();
  return { ...file, size: content.length };
}

export function readAttachment(
  db: Db,
  id: string,
  caller: Caller,
): Promise<{ name: string; type: string; content: Buffer } | undefined> {
  return db
    .selectFrom('attachments')
    .leftJoin('articles', 'articles.seq', 'attachments.articleSeq')
    .select(['name', 'type', 'content'])
    .where('attachments.id', '=', id)
    .where('deletedAt', 'is', null)
    .where((where) =>
      where.or([
        where.and([where('articleSeq', 'is not', null), withinCeiling(caller.ceiling)]),
        where.and([
          where('articleSeq', 'is', null),
          where('uploadedBy', '=', caller.id),
          where.lit(!caller.token),
        ]),
      ]),
    )
    .executeTakeFirst();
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
