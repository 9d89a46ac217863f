import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Article } from '#shared/api/articles.ts';

/** Marks an article's first publication, to be announced unless it is an old one that was just imported. */
export async function notePublication(trx: Db, { seq, article }: SavedArticle): Promise<void> {
  if (article.draft) return;
  // Only an import brings its own date.
  const isOld = article.updatedAt < timestamp(-DAY);
  await trx
    .insertInto('publications')
    .values({ articleSeq: seq, unannouncedAt: isOld ? null : timestamp() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function publicationSpan(db: Db): Promise<{ first: string; last: string } | null> {
  const rows = await db
    .selectFrom('publications')
    .select('unannouncedAt')
    .where('unannouncedAt', '>', '')
    .orderBy('unannouncedAt')
    .execute();
  const [first, last] = [rows.at(0)?.unannouncedAt, rows.at(-1)?.unannouncedAt];
  return first && last ? { first, last } : null;
}

export interface Publication {
  seq: number;
  tags: string[];
}

/** One that was withdrawn meanwhile is forgotten, so that it is announced when it is published for good. */
export async function takePublications(trx: Db): Promise<Publication[]> {
  const rows = await trx
    .selectFrom('publications')
    .innerJoin('articles', 'seq', 'articleSeq')
    .select(['seq', 'draft', 'deletedAt', 'data'])
    .where('unannouncedAt', '>', '')
    .execute();
  for (const { seq, draft } of rows) {
    if (draft) await trx.deleteFrom('publications').where('articleSeq', '=', seq).execute();
    else
      await trx
        .updateTable('publications')
        .set({ unannouncedAt: null })
        .where('articleSeq', '=', seq)
        .execute();
  }
  return rows
    .filter(({ draft, deletedAt }) => !draft && !deletedAt)
    .map(({ seq, data }) => ({ seq, tags: fromJson<Article>(data).tags }));
}
