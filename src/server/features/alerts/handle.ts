import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { randomId } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Alert, AlertChanges } from '#shared/api/alerts.ts';
import type { Profile } from '#shared/api/session.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { type Articles, createArticle, findLive } from '../articles/index.ts';
import { listUsers } from '../auth/index.ts';
import { noSuchDocument } from '../collections/index.ts';
import { ALERTS_LOCK, findAlerts, updateAlert } from './store.ts';

export async function assignableEmails(db: Db): Promise<string[]> {
  return (await listUsers(db)).filter(({ disabled }) => !disabled).map(({ email }) => email);
}

/** Answers those of the alerts that exist, as they now are. */
export function changeAlerts(
  db: Db,
  ids: string[],
  changes: AlertChanges & { advisoryId?: string },
  caller: Profile,
): Promise<Alert[]> {
  return exclusively(db, ALERTS_LOCK, async (trx) => {
    if (changes.assignee && !(await assignableEmails(trx)).includes(changes.assignee)) {
      throw new Refusal('invalid', `assignee: ${changes.assignee} has no active account`);
    }
    const alerts = (await findAlerts(trx, ids, caller.role)).map((alert) => ({
      ...alert,
      ...changes,
      handledBy: caller.email,
    }));
    for (const alert of alerts) await updateAlert(trx, alert);
    return alerts;
  });
}

/** Confirms the alert and starts a draft from it. Asked again, it answers with the same draft while that exists. */
export async function draftAdvisory(articles: Articles, id: string, caller: Profile): Promise<Alert> {
  const { db } = articles;
  const kind = ARTICLE_KINDS.advisoryArticles;
  const [alert = noSuchDocument('alerts', id)] = await findAlerts(db, [id], caller.role);
  if (alert.advisoryId && (await findLive(db, kind.collection, alert.advisoryId))) return alert;

  // The first draft takes the alert's id, so that two clicks at once make one.
  const advisoryId = alert.advisoryId ? randomId() : alert.id;
  await createArticle(
    { ...articles, kind, email: caller.email },
    {
      id: advisoryId,
      title: alert.collection === 'ransomlook_news' ? `Ransomware claim: ${alert.title}` : alert.title,
      context: `${alert.reason}.`,
      ...(alert.collection === 'kev' && { cves: alert.itemId }),
      ...(alert.watchCollection === 'products' && { affectedProduct: alert.watchName }),
      references: alert.link ? [{ title: alert.source || alert.title, url: alert.link }] : [],
    },
  );
  const [changed = noSuchDocument('alerts', id)] = await changeAlerts(
    db,
    [id],
    { status: 'confirmed', advisoryId },
    caller,
  );
  return changed;
}
