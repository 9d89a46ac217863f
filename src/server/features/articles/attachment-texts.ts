import { sql } from 'kysely';
import { type Db, keepStored, pluck } from '#server/platform/db.ts';
import { repeatInSlices } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { shortened } from '#server/sources/reading/bodies.ts';
import { UnreadableReply } from '#server/sources/source-kind.ts';
import { MAX_ATTACHED_CHARACTERS } from '#shared/articles/attachments.ts';
import { readReports } from '../partners/index.ts';

/* The text of attached PDF and Word files. It is kept beside the file, and deleted with it. */

/** A stretch of a file's text, short enough to work on without holding up a request. */
export interface AttachedText {
  /** The file's. */
  name: string;
  text: string;
}

const TYPES = ['application/pdf', 'application/vnd.openxmlformats-officedocument.wordprocessingml.document'];
/** The detector misses some, such as a PDF with something in front of it. */
const ENDINGS = ['.pdf', '.docx'];
const FILES_AT_ONCE = 200;
/** Ends with a paragraph if it can, so that no phrase or wrapped value is cut in two. */
const STRETCH = /.{1,20000}$|.{5000,20000}\n\n|.{5000,20000}\n|.{5000,20000}\s|.{1,20000}/gsu;

export function isDocument({ name, type }: { name: string; type: string }): boolean {
  return TYPES.includes(type) || ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}

/** Empty if the file can't be read, or the reading is stopped. */
export async function textOfDocument(content: Buffer, stopping?: AbortSignal): Promise<string> {
  try {
    const [report] = await readReports(content, '', stopping);
    return report?.format === 'pdf' || report?.format === 'docx' ? report.text : '';
  } catch (error) {
    if (error instanceof UnreadableReply || stopping?.aborted) return '';
    throw error;
  }
}

/** A file that has been deleted meanwhile gets none. */
export async function storeAttachmentText(trx: Db, id: string, text: string): Promise<void> {
  const file = trx.selectFrom('attachments').where('id', '=', id);
  await trx
    .insertInto('attachment_texts')
    .columns(['attachmentId', 'text'])
    .expression(file.select(['id', sql<string>`cast(${text} as text)`.as('text')]))
    .onConflict(keepStored)
    .execute();
}

export async function copyAttachmentText(trx: Db, id: string, copyId: string): Promise<void> {
  const text = await storedText(trx, id);
  if (text !== undefined) await storeAttachmentText(trx, copyId, text);
}

async function storedText(db: Db, id: string): Promise<string | undefined> {
  return (await pluck(db.selectFrom('attachment_texts').select('text').where('attachmentId', '=', id)))[0];
}

/** Of the files that the article lists and owns, so whoever may read the article may read these. */
export async function attachedTexts(
  db: Db,
  { seq, article: { attachments = [] } }: Omit<SavedArticle, 'collection'>,
  mostCharacters: number = MAX_ATTACHED_CHARACTERS,
): Promise<AttachedText[]> {
  if (attachments.length === 0) return [];
  const owned = db.selectFrom('attachments').innerJoin('attachment_texts', 'attachmentId', 'id');
  const withText = new Set(await pluck(owned.select('id').where('articleSeq', '=', seq)));

  const stretches: AttachedText[] = [];
  let room = mostCharacters;
  for (const { id, name } of attachments) {
    if (room <= 0 || !withText.delete(id)) continue;
    const whole = (await storedText(db, id)) ?? '';
    for (const [text] of shortened(whole, room).matchAll(STRETCH)) stretches.push({ name, text });
    room -= whole.length;
  }
  return stretches;
}

/**
 * The articles' documents that have no text yet: those from before texts were kept, and those that were slow to read.
 * It goes in slices, since a job that asked `OFF_THREAD` would keep starting a thread on an idle portal.
 */
export async function unreadDocuments(
  db: Db,
  stopping?: AbortSignal,
): Promise<{ id: string; articleSeq: number | null }[]> {
  const files = db
    .selectFrom('attachments')
    .leftJoin('attachment_texts', 'attachmentId', 'id')
    .select(['id', 'articleSeq', 'name', 'type', 'attachmentId as readId'])
    .orderBy('id')
    .limit(FILES_AT_ONCE);
  const unread: { id: string; articleSeq: number | null }[] = [];
  let after = '';
  await repeatInSlices(async () => {
    const some = await files.where('id', '>', after).execute();
    unread.push(...some.filter((file) => file.articleSeq !== null && !file.readId && isDocument(file)));
    after = some.at(-1)?.id ?? after;
    return some.length === FILES_AT_ONCE;
  }, stopping);
  return unread;
}
