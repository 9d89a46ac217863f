import type { Db } from '#server/platform/database/engine.ts';
import { fromJson, toJson } from '#server/platform/database/rows.ts';
import { idOfKey } from '#server/platform/http/idempotency.ts';
import { timestamp } from '#server/platform/time.ts';
import type { UnsavedText } from '#shared/api/articles.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { findLive, findRevision, findStored, type StoredArticle } from './store.ts';

/** A user's own, newest first. */
export async function listUnsavedTexts(db: Db, userId: string): Promise<UnsavedText[]> {
  const rows = await db
    .selectFrom('unsaved_texts')
    .leftJoin('articles', 'seq', 'articleSeq')
    .select(['unsaved_texts.data', 'seq', 'deletedAt'])
    .where('userId', '=', userId)
    .execute();
  const texts: UnsavedText[] = [];
  for (const { data, seq, deletedAt } of rows) {
    const text = fromJson<UnsavedText>(data);
    if (text.articleId === null) texts.push(await asEditIfCreated(db, userId, text));
    else if (seq === null) texts.push({ ...text, articleIs: 'purged' });
    else texts.push(deletedAt ? { ...text, articleIs: 'deleted' } : text);
  }
  return texts.sort((one, other) => other.savedAt.localeCompare(one.savedAt));
}

/** The form may have created its article without hearing so. Recovering the text must not make a second. */
async function asEditIfCreated(db: Db, userId: string, text: UnsavedText): Promise<UnsavedText> {
  const created = await findLive(db, text.collection, idOfKey(userId, text.id));
  return created ? { ...text, articleId: created.article.id, version: 1, articleIs: 'created' } : text;
}

/** It is tied to its article, if that exists, so that a purge finds it. */
export async function keepUnsavedText(
  db: Db,
  userId: string,
  text: Omit<UnsavedText, 'savedAt'>,
): Promise<void> {
  const stored = text.articleId === null ? undefined : await findStored(db, text.collection, text.articleId);
  const row = { articleSeq: stored?.seq ?? null, data: toJson({ ...text, savedAt: timestamp() }) };
  await db
    .insertInto('unsaved_texts')
    .values({ userId, id: text.id, ...row })
    .onConflict((conflict) => conflict.columns(['userId', 'id']).doUpdateSet(row))
    .execute();
}

export async function discardUnsavedText(db: Db, userId: string, id: string): Promise<void> {
  await db.deleteFrom('unsaved_texts').where('userId', '=', userId).where('id', '=', id).execute();
}

/** Before a purge. People keep the lines that they typed, and those that came from the article go with it. */
export async function releaseUnsavedTexts(trx: Db, { seq, article }: StoredArticle): Promise<void> {
  const rows = await trx.selectFrom('unsaved_texts').selectAll().where('articleSeq', '=', seq).execute();
  for (const { userId, id, data } of rows) {
    const text = fromJson<UnsavedText>(data);
    const base = (await findRevision(trx, seq, text.version ?? 1)) ?? {};
    const changes = withoutPartsOf(article, withoutPartsOf(base, text.changes));
    if (Object.keys(changes).length === 0) continue;
    await trx
      .updateTable('unsaved_texts')
      .set({ articleSeq: null, data: toJson({ tlp: article.tlp, ...text, changes }) })
      .where('userId', '=', userId)
      .where('id', '=', id)
      .execute();
  }
}

function withoutPartsOf(article: Fields, changes: Fields): Fields {
  const rests = Object.entries(changes).map(([name, value]) => [name, rest(article[name], value)] as const);
  return Object.fromEntries(rests.filter(([, value]) => !['""', '[]', '{}'].includes(JSON.stringify(value))));
}

function rest(stored: unknown, typed: unknown): unknown {
  if (typeof stored === 'string' && typeof typed === 'string') {
    const lines = new Set(stored.split(/\r?\n/).filter((line) => line.trim()));
    return typed
      .split(/\r?\n/)
      .filter((line) => !lines.has(line))
      .join('\n')
      .trim();
  }
  if (Array.isArray(stored) && Array.isArray(typed)) {
    const items = new Set(stored.map((item) => JSON.stringify(item)));
    return typed.filter((item) => !items.has(JSON.stringify(item)));
  }
  return isFields(stored) && isFields(typed) ? withoutPartsOf(stored, typed) : typed;
}
