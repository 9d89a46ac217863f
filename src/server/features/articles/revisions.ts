import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import { changedPaths } from '#server/platform/edits/merge.ts';
import type { Article, Revision } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import { contentOf, MERGE_RULES } from './content.ts';
import type { StoredArticle } from './store.ts';

/** Newest first. */
export async function listRevisions(
  db: Db,
  { seq, article }: StoredArticle,
  { limit, offset }: { limit: number; offset: number },
): Promise<Page<Revision>> {
  // One more than is asked for, to compare the last one with.
  const rows = await db
    .selectFrom('article_revisions')
    .select(['version', 'savedBy as author', 'savedAt', 'data'])
    .where('articleSeq', '=', seq)
    .orderBy('version', 'desc')
    .limit(limit + 1)
    .offset(offset)
    .execute();
  const saves = rows.map(({ data, ...save }) => ({ ...save, document: fromJson<Article>(data) }));

  const items = saves.slice(0, limit).map((save, index) => ({
    ...save,
    changed: changedPaths(contentOf(saves[index + 1]?.document ?? {}), contentOf(save.document), MERGE_RULES),
  }));
  return { items, total: article.version };
}
