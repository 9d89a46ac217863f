import type { Db } from '#server/platform/database/engine.ts';
import { fromJson, toJson } from '#server/platform/database/json-column.ts';
import { timestamp } from '#server/platform/time.ts';
import type { UnsavedText } from '#shared/api/articles.ts';
import { findStored } from './store.ts';

/** A user's own, newest first. */
export async function listUnsavedTexts(db: Db, userId: string): Promise<UnsavedText[]> {
  const rows = await db.selectFrom('unsaved_texts').select('data').where('userId', '=', userId).execute();
  return rows
    .map(({ data }) => fromJson<UnsavedText>(data))
    .sort((one, other) => other.savedAt.localeCompare(one.savedAt));
}

/** It is tied to its article, if that exists, so that purging the article leaves none of its text behind. */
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
