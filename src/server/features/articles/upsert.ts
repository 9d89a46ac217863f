import { isDeepStrictEqual } from 'node:util';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { toJson } from '#server/platform/database/rows.ts';
import type { Document, UpsertCounts } from '#server/platform/documents/collection.ts';
import { refuseAsAboveCeiling } from '#server/platform/documents/collection.ts';
import { mergeChanges } from '#server/platform/edits/merge.ts';
import { derivedId } from '#server/platform/ids.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Article } from '#shared/api/articles.ts';
import type { Fields } from '#shared/fields.ts';
import { refuseRemovedFiles } from './attachments.ts';
import { isReadable } from './ceiling.ts';
import { findManyStored, type StoredArticle, type Writer } from './store.ts';
import { contentOf, firstVersion, MERGE_RULES, nextVersion } from './versions.ts';
import { type Prepared, prepare, writeArticles } from './write.ts';

const PREPARED_AT_ONCE = 5;
const WRITTEN_AT_ONCE = 100;

type Current = Pick<StoredArticle, 'article' | 'deletedAt'>;

interface Plan {
  versions: Prepared[];
  counts: UpsertCounts;
}

/** All or none. Unlike a person's save, it keeps the `createdAt` and `author` that a document brings. */
export async function upsertArticles(writer: Writer, documents: Document[]): Promise<UpsertCounts> {
  const { db, kind } = writer;
  const ids = documents.map(({ id }) => id);
  const findAll = (from: Db): Promise<Map<string, StoredArticle>> =>
    findManyStored(from, kind.collection, ids);

  // On SQLite every other request waits for a transaction, so the batch is worked out before it.
  const expected = await findAll(db);
  const plan = await planUpsert(writer, documents, expected);
  for await (const versions of inBatches(plan.versions, PREPARED_AT_ONCE)) {
    for (const { article } of versions) await writer.onArticleExpected?.(kind.collection, article);
  }

  return exclusively(db, kind.collection, async (trx) => {
    const stored = await findAll(trx);
    const { versions, counts } = isDeepStrictEqual(stored, expected)
      ? plan
      : await planUpsert(writer, documents, stored);
    for (const { article } of versions) {
      const earlier = stored.get(article.id);
      if (earlier) await refuseRemovedFiles(trx, writer.ceiling ?? 'RED', article, earlier);
    }
    for await (const some of inBatches(versions, WRITTEN_AT_ONCE)) await writeArticles(trx, writer, some);
    return counts;
  });
}

async function planUpsert(
  writer: Writer,
  documents: Document[],
  stored: ReadonlyMap<string, Current>,
): Promise<Plan> {
  const plan: Plan = { versions: [], counts: { added: 0, updated: 0 } };
  const newest = new Map(stored);
  for await (const batch of inBatches(documents, PREPARED_AT_ONCE)) {
    for (const document of batch) {
      const current = newest.get(document.id);
      if (current && !isReadable(current.article, writer.ceiling ?? 'RED')) {
        plan.counts.added += answerForHidden(writer, current, document);
        continue;
      }
      const article = versionAfter(writer, current, document);
      if (!article) continue;
      newest.set(document.id, { article, deletedAt: null });
      plan.versions.push(prepare({ article, before: current?.article }));
      plan.counts[current && !current.deletedAt ? 'updated' : 'added']++;
    }
  }
  return plan;
}

/** Undefined when the document changes nothing. */
function versionAfter(
  { kind }: Writer,
  current: Current | undefined,
  document: Document,
): Article | undefined {
  const given = { ...contentOf(document), ...originOf(document) };
  if (!current) return firstVersion(kind, { ...given, id: document.id });

  const { article, deletedAt } = current;
  const { merged } = mergeChanges(article, article, given, MERGE_RULES);
  return !deletedAt && isDeepStrictEqual(merged, article) ? undefined : nextVersion(merged, article);
}

/**
 * A token's document that meets an article above its ceiling is refused, whether it equals that or not, so that no
 * guess is confirmed. Two kinds of repeat are let through, and write nothing. Gives how many count as added.
 */
function answerForHidden({ kind }: Writer, { article, deletedAt }: Current, document: Document): 0 | 1 {
  // Unmarked articles are AMBER, so a GREEN scraper can't read its own, and sends them again on each run.
  const asFirstSent = { createdAt: article.createdAt, ...contentOf(document), ...originOf(document) };
  const isRepeat = isDeepStrictEqual(firstVersion(kind, { ...asFirstSent, id: document.id }), article);
  if (isRepeat && !deletedAt && document.tlp === undefined) return 0;

  // The id of an item that came without one is made from its content, so a refusal would confirm that content.
  const { id, ...item } = document;
  return id === derivedId(toJson(item)) ? 1 : refuseAsAboveCeiling(`Document ${id}`);
}

function originOf({ createdAt, author }: Document): Fields {
  return {
    ...(typeof createdAt === 'string' && { createdAt: new Date(createdAt).toISOString() }),
    ...(typeof author === 'string' && { author }),
  };
}
