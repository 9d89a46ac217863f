import type { Db } from '#server/platform/database/engine.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Alert } from '#shared/api/alerts.ts';
import type { Article } from '#shared/api/articles.ts';
import { believedBy, disbelievedBy, findAlerts } from '../alerts/index.ts';
import { WATCHLIST_TLP } from '../watchlist/index.ts';
import type { StoredDelivery } from './outbox.ts';
import type { Recipient } from './preferences.ts';

const IDS_PER_QUERY = 1000;

/** Those of a delivery's alerts that are still worth its telling, as they are now, most urgent first. */
export async function currentAlerts(
  db: Db,
  { topic, channelId, userId }: StoredDelivery,
  ids: string[],
  recipient?: Recipient,
): Promise<Alert[]> {
  const reader: Reader = { ceiling: WATCHLIST_TLP, role: recipient?.role };
  if (topic === 'corrections') {
    const believed = await believedBy(db, { channelId, userId }, ids);
    return (await findAlerts(db, reader, believed)).filter(({ withdrawal }) => withdrawal);
  }
  const standing = (await findAlerts(db, reader, ids)).filter(({ withdrawal }) => !withdrawal);
  if (topic === 'assignments') return standing.filter(({ assignee }) => assignee === recipient?.email);
  if (recipient?.preferences.alerts === 'none') {
    const back = await disbelievedBy(db, { channelId, userId }, standing);
    return standing.filter(({ id }) => back.has(id));
  }
  return standing.filter(({ status }) => topic !== 'digest' || status === 'open');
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
