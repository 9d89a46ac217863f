import { isDeepStrictEqual } from 'node:util';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { refuseAsAboveCeiling } from '#server/platform/documents/collection.ts';
import { mergeChanges } from '#server/platform/edits/merge.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Article } from '#shared/api/articles.ts';
import { MAX_ATTACHMENTS } from '#shared/articles/attachments.ts';
import type { Fields } from '#shared/fields.ts';
import { refuseRemovedFiles, withOwnFiles } from './attachments.ts';
import { isReadable } from './ceiling.ts';
import { findLive, findRevision, findStored, type Writer } from './store.ts';
import { contentOf, firstVersion, MERGE_RULES, nextVersion } from './versions.ts';
import { writeArticle } from './write.ts';

export function createArticle(writer: Writer, document: Document): Promise<Article | undefined> {
  const { db, kind, email } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    if (await findStored(trx, kind.collection, document.id)) return undefined;
    const article = firstVersion(kind, { ...contentOf(document), id: document.id, author: email });
    return writeArticle(trx, writer, { article: await withOwnFiles(trx, writer, article) });
  });
}

export function updateArticle(writer: Writer, id: string, changes: Fields): Promise<Article | undefined> {
  const { db, kind, ceiling = 'RED' } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    const stored = await findLive(trx, kind.collection, id);
    if (!stored || !isReadable(stored.article, ceiling)) return undefined;
    const current = stored.article;

    const { version } = changes;
    const base = typeof version === 'number' ? await findRevision(trx, stored.seq, version) : current;
    if (!base)
      throw new Refusal('conflict', `There is no version ${version}: the newest is ${current.version}.`);
    // Whether a change clashes would tell a token what that version says.
    if (!isReadable(base, ceiling)) refuseAsAboveCeiling(`Version ${version}`);

    const { merged, clashes } = mergeChanges(base, current, contentOf(changes), MERGE_RULES);
    if (clashes.length > 0) {
      const message = `Someone else has changed ${clashes.join(', ')} since version ${version}. Nothing was saved.`;
      throw new Refusal('conflict', message, { fields: clashes, current });
    }
    if (isDeepStrictEqual(merged, current)) return current;
    if (Array.isArray(merged.attachments) && merged.attachments.length > MAX_ATTACHMENTS) {
      const message = `With those that someone else has added, there would be over ${MAX_ATTACHMENTS} attachments.`;
      throw new Refusal('invalid', message);
    }
    const article = await withOwnFiles(trx, writer, nextVersion(merged, current), stored);
    await refuseRemovedFiles(trx, ceiling, article, stored);
    return writeArticle(trx, writer, { article, before: current });
  });
}

/** Saves an earlier version's text as a new one. Status and marking stay, so a restore never widens who may read it. */
export function restoreRevision(writer: Writer, id: string, version: number): Promise<Article | undefined> {
  const { db, kind } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    const stored = await findLive(trx, kind.collection, id);
    if (!stored) return undefined;
    const earlier = await findRevision(trx, stored.seq, version);
    if (!earlier) throw new Refusal('not-found', `There is no version ${version}.`);
    if (writer.ceiling && !isReadable(earlier, writer.ceiling)) {
      refuseAsAboveCeiling(`Version ${version}`);
    }
    const before = stored.article;
    const article = nextVersion({ ...earlier, draft: before.draft, tlp: before.tlp }, before);
    return writeArticle(trx, writer, { article, before, details: [`Restored version ${version}`] });
  });
}
