import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import { refuseAsAboveCeiling } from '#server/platform/documents/collection.ts';
import { mergeChanges } from '#server/platform/edits/merge.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { type Reader, THE_PORTAL } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Article } from '#shared/api/articles.ts';
import { MAX_ATTACHMENTS } from '#shared/articles/attachments.ts';
import type { Fields } from '#shared/fields.ts';
import { refuseRemovedFiles, withOwnFiles } from './attachments.ts';
import { findArticle, findStored } from './readable.ts';
import { findRevision } from './revisions.ts';
import { contentOf, firstVersion, MERGE_RULES, nextVersion } from './versions.ts';
import { type Save, type Writer, writeArticles } from './write.ts';

export function createArticle(writer: Writer, document: Document): Promise<Article | undefined> {
  const { db, kind, email, reader } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    if (await findStored(trx, THE_PORTAL, kind.collection, document.id)) return undefined;
    const article = firstVersion(kind, { ...contentOf(document), id: document.id, author: email });
    return save(trx, writer, { article: await withOwnFiles(trx, reader, kind.collection, article) });
  });
}

export function updateArticle(writer: Writer, id: string, changes: Fields): Promise<Article | undefined> {
  const { db, kind, reader } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    const stored = await findArticle(trx, reader, kind.collection, id);
    if (!stored) return undefined;
    const current = stored.article;

    const { version } = changes;
    const base = typeof version === 'number' ? await earlierVersion(trx, reader, stored, version) : current;
    if (!base)
      throw new Refusal('conflict', `There is no version ${version}: the newest is ${current.version}.`);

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
    const article = await withOwnFiles(trx, reader, kind.collection, nextVersion(merged, current), stored);
    await refuseRemovedFiles(trx, reader, article, stored);
    return save(trx, writer, { article, before: current });
  });
}

/** Saves an earlier version's text as a new one. Status and marking stay, so a restore never widens who may read it. */
export function restoreRevision(writer: Writer, id: string, version: number): Promise<Article | undefined> {
  const { db, kind, reader } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    const stored = await findArticle(trx, reader, kind.collection, id);
    if (!stored) return undefined;
    const earlier = await earlierVersion(trx, reader, stored, version);
    if (!earlier) throw new Refusal('not-found', `There is no version ${version}.`);
    const before = stored.article;
    const article = nextVersion({ ...earlier, draft: before.draft, tlp: before.tlp }, before);
    return save(trx, writer, { article, before, details: [`Restored version ${version}`] });
  });
}

/** Refuses a version that the reader may not see: even whether a change clashes with it would tell what it says. */
async function earlierVersion(
  trx: Db,
  reader: Reader,
  { seq }: SavedArticle,
  version: number,
): Promise<Article | undefined> {
  const earlier = await findRevision(trx, reader, seq, version);
  if (!earlier && (await findRevision(trx, THE_PORTAL, seq, version)))
    refuseAsAboveCeiling(`Version ${version}`);
  return earlier;
}

async function save(trx: Db, writer: Writer, one: Save): Promise<Article> {
  await writeArticles(trx, writer, [one]);
  return one.article;
}
