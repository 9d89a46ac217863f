import type { Db } from '#server/platform/database/engine.ts';
import { engineOf } from '#server/platform/database/engine-of.ts';
import { countRows, fromJson } from '#server/platform/database/rows.ts';
import { changedPaths } from '#server/platform/edits/merge.ts';
import type { Article, Revision } from '#shared/api/articles.ts';
import type { Page } from '#shared/api/replies.ts';
import { markingsWithin, type Tlp } from '#shared/tlp.ts';
import { contentOf, MERGE_RULES } from './versions.ts';

/** Newest first. An article may have had a stricter marking before: those saves are not listed, counted or compared with. */
export async function listRevisions(
  db: Db,
  articleSeq: number,
  ceiling: Tlp,
  { limit, offset }: { limit: number; offset: number },
): Promise<Page<Revision>> {
  let readable = db.selectFrom('article_revisions').where('articleSeq', '=', articleSeq);
  if (ceiling !== 'RED') {
    readable = readable.where(engineOf(db).jsonField('data', 'tlp'), 'in', markingsWithin(ceiling));
  }
  // One more than is asked for, to compare the last one with.
  const rows = await readable
    .select(['version', 'savedBy as author', 'savedAt', 'data'])
    .orderBy('version', 'desc')
    .limit(limit + 1)
    .offset(offset)
    .execute();
  const saves = rows.map(({ data, ...save }) => ({ ...save, document: fromJson<Article>(data) }));

  const items = saves.slice(0, limit).map((save, index) => ({
    ...save,
    changed: changedPaths(contentOf(saves[index + 1]?.document ?? {}), contentOf(save.document), MERGE_RULES),
  }));
  return { items, total: await countRows(readable) };
}
