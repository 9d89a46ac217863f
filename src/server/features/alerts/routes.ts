import { z } from 'zod';
import { atOneMoment, type Db, engineOf } from '#server/platform/db.ts';
import { type Collection, noSuchDocument } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import type { Caller, Server } from '#server/platform/http/route.ts';
import { byId, callerOf, INTERNAL, retryHeaders, retryKeyOf } from '#server/platform/http/route.ts';
import { derivedId } from '#server/platform/ids.ts';
import type { Portal, SavedArticle } from '#server/platform/portal.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { type Alert, alert, alertEdit, briefing, briefingSubject, bulkEdit } from '#shared/api/alerts.ts';
import { incident } from '#shared/api/incidents.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import type { Fields } from '#shared/fields.ts';
import { createArticle, findArticle } from '../articles/index.ts';
import { WATCHLIST_TLP } from '../watchlist/index.ts';
import { briefingOnAlert, briefingOnStory } from './drafting.ts';
import { addExclusionRoutes } from './exclusions/routes.ts';
import { assignableEmails, changeAlerts, handle, requireAlerts } from './handle.ts';
import { confirmForAdvisory } from './incidents/change.ts';
import { addIncidentRoutes } from './incidents/routes.ts';
import { findAlerts, pageOfAlerts, TEXT_COLUMNS } from './list.ts';
import { addProductAnswerRoutes } from './product-answers/answers.ts';
import { ALERTS_LOCK } from './store.ts';

export function addAlertRoutes(server: Server, portal: Portal): void {
  const { db } = portal;
  addExclusionRoutes(server, portal);
  addIncidentRoutes(server, db);
  addProductAnswerRoutes(server, db);

  server.post('/api/alerts/bulk', {
    schema: {
      summary: 'Change up to 1,000 alerts alike. Answers those that it changed',
      tags: INTERNAL,
      headers: retryHeaders,
      body: bulkEdit,
      response: { 200: pageOf(alert) },
    },
    async handler(request) {
      const retryKey = retryKeyOf(request);
      return wholePage(await changeAlerts(db, request.body, callerOf(request), retryKey));
    },
  });

  server.post('/api/alerts/:id/advisory', {
    schema: {
      summary: 'Confirm an alert, and start a draft advisory from it',
      tags: INTERNAL,
      params: byId,
      querystring: z.object({
        seen: incident.shape.seen
          .max(1000)
          .optional()
          .describe("Its incident's. With it, the whole incident is confirmed"),
      }),
      response: { 200: alert },
    },
    handler: (request) => draftAdvisory(portal, request.params.id, callerOf(request), request.query.seen),
  });

  server.get('/api/write-about', {
    schema: {
      summary: 'What a draft about a story or an alert starts with, and the advisories that cover it already',
      tags: INTERNAL,
      querystring: briefingSubject,
      response: { 200: briefing },
    },
    async handler(request) {
      const [{ story, alert: id }, caller] = [request.query, callerOf(request)];
      if (story && !id) return briefingOnStory(db, caller, story);
      if (story || !id) throw new Refusal('invalid', 'Give the id of either a story or an alert.');
      const [found] = await findAlerts(db, caller, [id]);
      return briefingOnAlert(db, caller, found ?? noSuchDocument('alerts', id));
    },
  });

  server.get('/api/alerts/assignees', {
    schema: {
      summary: 'Whom an alert can be assigned to',
      tags: INTERNAL,
      response: { 200: pageOf(z.string()) },
    },
    handler: async () => wholePage(await assignableEmails(db)),
  });
}

/** Alerts are raised by matching, and never added or deleted by hand. */
export function alertCollection(db: Db): Collection {
  const time = z.iso.datetime({ offset: true });
  const flag = z.enum(['true', 'false']);

  async function update(
    id: string,
    edit: Fields,
    caller: Caller,
    retryKey?: string,
  ): Promise<Alert | undefined> {
    const { version, ...changes } = alertEdit.parse(edit);
    return (await changeAlerts(db, { ids: [id], changes, versions: { [id]: version } }, caller, retryKey))[0];
  }

  return {
    name: 'alerts',
    marking: WATCHLIST_TLP,
    fields: alertEdit,
    filters: {
      ...textFilters([...TEXT_COLUMNS, 'q']),
      quiet: flag,
      withdrawn: flag,
      handedOver: flag.describe('A colleague assigned it, and the assignee has not yet seen that'),
      countedOrAssigned: z.literal('true').describe('It is not quiet, or it is assigned to someone'),
      since: time,
      before: time,
    },
    list: (query, reader) => pageOfAlerts(db, reader, query),
    find: async (id, reader) => (await atOneMoment(db, (now) => findAlerts(now, reader, [id])))[0],
    writes: { access: 'user', update },
  };
}

const kind = ARTICLE_KINDS.advisoryArticles;

/** Confirms the alert and starts a draft from it. Asked again, it answers with the same draft while that exists. */
async function draftAdvisory(portal: Portal, id: string, caller: Caller, seen?: string): Promise<Alert> {
  const { db } = portal;
  const read = async (): Promise<Alert> =>
    (await findAlerts(db, caller, [id]))[0] ?? noSuchDocument('alerts', id);

  /** In the draft's own transaction, so that there is never one without the other. */
  async function onArticleSaved(trx: Db, saved: SavedArticle): Promise<void> {
    await portal.onArticleSaved(trx, saved);
    await engineOf(trx).lock(trx, ALERTS_LOCK);
    const advisoryId = saved.article.id;
    if (seen !== undefined) return confirmForAdvisory(trx, { id, seen, advisoryId }, caller);
    for (const current of await requireAlerts(trx, [id], caller)) {
      await handle(trx, current, { status: 'confirmed', advisoryId }, caller);
    }
  }

  // Two requests at once try the same ids, and so make one draft. An id is passed over if an earlier draft has it.
  const writer = { ...portal, onArticleSaved, kind, email: caller.email, reader: caller };
  for (let draftId = id; ; draftId = derivedId(draftId)) {
    const alert = await read();
    if (alert.advisoryId && (await findArticle(db, caller, kind.collection, alert.advisoryId))) return alert;
    const { fields } = await briefingOnAlert(db, caller, alert);
    if (await createArticle(writer, { id: draftId, ...fields })) return read();
  }
}
