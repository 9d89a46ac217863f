import { inBatches } from '#server/platform/batches.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Article } from '#shared/api/articles.ts';
import type { SavedArticle } from '../articles/index.ts';

const IDS_PER_QUERY = 1000;

/** Those that still exist, as they are now, most urgent first. */
export async function currentAlerts(db: Db, ids: string[]): Promise<Alert[]> {
  const rows: { urgency: number; data: string }[] = [];
  for await (const batch of inBatches(ids, IDS_PER_QUERY)) {
    const alerts = db.selectFrom('alerts').where('id', 'in', batch);
    rows.push(...(await alerts.select(['urgency', 'data']).orderBy('date', 'desc').execute()));
  }
  return rows.sort((one, other) => other.urgency - one.urgency).map(({ data }) => fromJson<Alert>(data));
}

/** Those that are still published, as they are now. */
export async function currentArticles(db: Db, seqs: number[]): Promise<SavedArticle[]> {
  const articles: SavedArticle[] = [];
  for await (const batch of inBatches(seqs, IDS_PER_QUERY)) {
    const rows = await db
      .selectFrom('articles')
      .select(['seq', 'collection', 'data'])
      .where('seq', 'in', batch)
      .where('draft', '=', 0)
      .where('deletedAt', 'is', null)
      .orderBy('seq')
      .execute();
    articles.push(...rows.map(({ data, ...row }) => ({ ...row, article: fromJson<Article>(data) })));
  }
  return articles;
}
