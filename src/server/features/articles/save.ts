import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import { type Article, article as articleShape } from '#shared/api/articles.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import type { Document, UpsertCounts } from '../collections/index.ts';
import { contentOf } from './content.ts';
import { mergeChanges } from './merge.ts';
import { findLive, findRevision, findStored, storeArticle } from './store.ts';

/** Who saves, and in which collection. */
export interface Writer {
  db: Db;
  kind: ArticleKind;
  email: string;
}

export function createArticle({ db, kind, email }: Writer, document: Document): Promise<Article | undefined> {
  return exclusively(db, kind.collection, async (trx) => {
    if (await findStored(trx, kind.collection, document.id)) return undefined;
    const article = firstVersion(kind, { ...contentOf(document), id: document.id, author: email });
    await storeArticle(trx, kind.collection, article, email);
    return article;
  });
}

export function updateArticle(
  { db, kind, email }: Writer,
  id: string,
  changes: Fields,
): Promise<Article | undefined> {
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
    if (isDeepStrictEqual(merged, current)) return current;

    const article = nextVersion(merged, current);
    await storeArticle(trx, kind.collection, article, email);
    return article;
  });
}

/** Unlike a person's save, it keeps the `createdAt` and `author` that a document brings. */
export function upsertArticles({ db, kind, email }: Writer, documents: Document[]): Promise<UpsertCounts> {
  return exclusively(db, kind.collection, async (trx) => {
    const counts = { added: 0, updated: 0 };
    for (const document of documents) {
      const given = { ...contentOf(document), ...originOf(document) };
      const stored = await findStored(trx, kind.collection, document.id);
      if (!stored) {
        await storeArticle(trx, kind.collection, firstVersion(kind, { ...given, id: document.id }), email);
        counts.added++;
        continue;
      }
      const { merged } = mergeChanges(stored.article, stored.article, given);
      if (!stored.deletedAt && isDeepStrictEqual(merged, stored.article)) continue;
      await storeArticle(trx, kind.collection, nextVersion(merged, stored.article), email);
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
  const defaults = { tags: [], draft: true, ...Object.fromEntries(derived) };
  return articleShape.parse({ ...defaults, ...document, createdAt, updatedAt: createdAt, version: 1 });
}

function nextVersion(merged: Fields, current: Article): Article {
  return articleShape.parse({ ...merged, version: current.version + 1, updatedAt: timestamp() });
}
