import { type Db, engineOf } from '#server/platform/db.ts';
import { noSuchDocument } from '#server/platform/documents/collection.ts';
import type { Caller } from '#server/platform/http/route.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { Portal, SavedArticle } from '#server/platform/portal.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { feedKind } from '#shared/feeds/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { createArticle, findArticle } from '../articles/index.ts';
import { handle, requireAlerts } from './handle.ts';
import { findAlerts } from './list.ts';
import { ALERTS_LOCK } from './store.ts';

const kind = ARTICLE_KINDS.advisoryArticles;

/** Confirms the alert and starts a draft from it. Asked again, it answers with the same draft while that exists. */
export async function draftAdvisory(portal: Portal, id: string, caller: Caller): Promise<Alert> {
  const { db } = portal;
  const read = async (): Promise<Alert> =>
    (await findAlerts(db, caller, [id]))[0] ?? noSuchDocument('alerts', id);

  /** In the draft's own transaction, so that there is never one without the other. */
  async function onArticleSaved(trx: Db, saved: SavedArticle): Promise<void> {
    await portal.onArticleSaved(trx, saved);
    await engineOf(trx).lock(trx, ALERTS_LOCK);
    for (const current of await requireAlerts(trx, [id], caller)) {
      await handle(trx, current, { status: 'confirmed', advisoryId: saved.article.id }, caller);
    }
  }

  // Two requests at once try the same ids, and so make one draft. An id is passed over if an earlier draft has it.
  const writer = { ...portal, onArticleSaved, kind, email: caller.email, reader: caller };
  for (let draftId = id; ; draftId = derivedId(draftId)) {
    const alert = await read();
    if (alert.advisoryId && (await findArticle(db, caller, kind.collection, alert.advisoryId))) return alert;
    if (await createArticle(writer, { id: draftId, ...draftOf(alert) })) return read();
  }
}

function draftOf(alert: Alert): Fields {
  const withdrawn = alert.withdrawal
    ? ` This alert has since been withdrawn. ${alert.withdrawal.reason}`
    : '';
  return {
    title: feedKind(alert.collection)?.shape === 'victim' ? `Ransomware claim: ${alert.title}` : alert.title,
    context: `${alert.reason}.${withdrawn}`,
    ...(alert.collection === 'kev' && { cves: alert.itemId }),
    ...(alert.watchCollection === 'products' && { affectedProduct: alert.watchName }),
    references: alert.link ? [{ title: alert.source || alert.title, url: alert.link }] : [],
  };
}
