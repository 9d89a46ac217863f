import { isDeepStrictEqual } from 'node:util';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { type Article, article as articleShape } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import type { Document, UpsertCounts } from '../collections/index.ts';
import { isReadable } from './ceiling.ts';
import { contentOf } from './content.ts';
import { mergeChanges } from './merge.ts';
import { findLive, findRevision, findStored, storeArticle, type Writer } from './store.ts';

export function createArticle(writer: Writer, document: Document): Promise<Article | undefined> {
  const { db, kind, email } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    if (await findStored(trx, kind.collection, document.id)) return undefined;
    return storeArticle(
      trx,
      writer,
      firstVersion(kind, { ...contentOf(document), id: document.id, author: email }),
    );
  });
}

export function updateArticle(writer: Writer, id: string, changes: Fields): Promise<Article | undefined> {
  const { db, kind } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    const stored = await findLive(trx, kind.collection, id);
    if (!stored) return undefined;
    const current = stored.article;

    const { version } = changes;
    const base = typeof version === 'number' ? await findRevision(trx, stored.seq, version) : current;
    if (!base)
      throw new Refusal('conflict', `There is no version ${version}: the newest is ${current.version}.`);

    const { merged, clashes } = mergeChanges(base, current, contentOf(changes));
    if (clashes.length > 0) {
      const message = `Someone else has changed ${clashes.join(', ')} since version ${version}. Nothing was saved.`;
      throw new Refusal('conflict', message, { fields: clashes, current });
    }
    return isDeepStrictEqual(merged, current)
      ? current
      : storeArticle(trx, writer, nextVersion(merged, current));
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
      throw new Refusal('forbidden', `Version ${version} is marked above the token's ceiling.`);
    }
    const { draft, tlp } = stored.article;
    return storeArticle(trx, writer, nextVersion({ ...earlier, draft, tlp }, stored.article));
  });
}

/** Unlike a person's save, it keeps the `createdAt` and `author` that a document brings. */
export function upsertArticles(writer: Writer, documents: Document[]): Promise<UpsertCounts> {
  const { db, kind } = writer;
  return exclusively(db, kind.collection, async (trx) => {
    const counts = { added: 0, updated: 0 };
    for (const document of documents) {
      const given = { ...contentOf(document), ...originOf(document) };
      const stored = await findStored(trx, kind.collection, document.id);
      if (!stored) {
        await storeArticle(trx, writer, firstVersion(kind, { ...given, id: document.id }));
        counts.added++;
        continue;
      }
      const { merged } = mergeChanges(stored.article, stored.article, given);
      if (!stored.deletedAt && isDeepStrictEqual(merged, stored.article)) continue;
      if (writer.ceiling && !isReadable(stored.article, writer.ceiling)) {
        throw new Refusal('forbidden', `Document ${document.id} is marked above the token's ceiling.`);
      }
      await storeArticle(trx, writer, nextVersion(merged, stored.article));
      counts[stored.deletedAt ? 'added' : 'updated']++;
    }
    return counts;
  });
}

function originOf({ createdAt, author }: Document): Fields {
  return {
    ...(typeof createdAt === 'string' && { createdAt: new Date(createdAt).toISOString() }),
    ...(typeof author === 'string' && { author }),
  };
}

function firstVersion(kind: ArticleKind, document: Document): Article {
  const subSection = typeof document.subSection === 'string' ? document.subSection : '';
  const derived = kind.fields.flatMap(({ path, derive }) => (derive ? [[path, derive(subSection)]] : []));
  const createdAt = document.createdAt ?? timestamp();
  const defaults = { tags: [], draft: true, tlp: DEFAULT_TLP, ...Object.fromEntries(derived) };
  return articleShape.parse({ ...defaults, ...document, createdAt, updatedAt: createdAt, version: 1 });
}

function nextVersion(merged: Fields, current: Article): Article {
  return articleShape.parse({ ...merged, version: current.version + 1, updatedAt: timestamp() });
}
