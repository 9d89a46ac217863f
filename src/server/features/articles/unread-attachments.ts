import { type Db, exclusively, pluck } from '#server/platform/db.ts';
import { inSlices } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { storeAttachmentText, textOfDocument, unreadDocuments } from './attachment-texts.ts';
import { type ArticleRows, readableAttachments, readableWithTrash } from './readable.ts';
import { rebuildSearchTexts } from './write.ts';

/** Reads the documents that have no text yet. `index` gets each one's article, in the transaction that stores the text. */
export async function readUnreadAttachments(
  db: Db,
  index: (trx: Db, saved: SavedArticle) => Promise<void>,
  stopping?: AbortSignal,
): Promise<void> {
  for await (const { id, articleSeq } of inSlices(await unreadDocuments(db, stopping), stopping)) {
    const owner = (from: Db): ArticleRows =>
      readableWithTrash(from, THE_PORTAL).where('seq', '=', articleSeq);
    const [collection] = await pluck(owner(db).select('collection'));
    const [content] = await pluck(readableAttachments(db, THE_PORTAL).select('content').where('id', '=', id));
    if (!collection || !content) continue;
    const text = await textOfDocument(content, stopping);
    // Stopping ends the reading too, which says nothing of the file.
    if (stopping?.aborted) return;
    await exclusively(db, collection, async (trx) => {
      await storeAttachmentText(trx, id, text);
      for (const saved of await rebuildSearchTexts(trx, owner(trx))) await index(trx, saved);
    });
  }
}
