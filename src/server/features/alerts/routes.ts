import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { atOneMoment } from '#server/platform/database/engine-of.ts';
import type { Collection } from '#server/platform/documents/collection.ts';
import { textFilters } from '#server/platform/documents/schemas.ts';
import { type Caller, callerOf } from '#server/platform/http/caller.ts';
import { retryHeaders, retryKeyOf } from '#server/platform/http/idempotency.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { type Alert, alert, alertEdit, bulkEdit } from '#shared/api/alerts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import type { Fields } from '#shared/fields.ts';
import { WATCHLIST_TLP } from '../watchlist/index.ts';
import { draftAdvisory } from './advisory.ts';
import { addExclusionRoutes } from './exclusions/routes.ts';
import { assignableEmails, changeAlerts } from './handle.ts';
import { findAlerts, pageOfAlerts, TEXT_COLUMNS } from './list.ts';
import { addProductAnswerRoutes } from './product-answers/answers.ts';

export function addAlertRoutes(server: Server, portal: Portal): void {
  const { db } = portal;
  addExclusionRoutes(server, portal);
  addProductAnswerRoutes(server, db);

  server.post(
    '/api/alerts/bulk',
    {
      schema: {
        summary: 'Change up to 1,000 alerts alike. Answers those that it changed',
        tags: INTERNAL,
        headers: retryHeaders,
        body: bulkEdit,
        response: { 200: pageOf(alert) },
      },
    },
    async (request) => {
      const retryKey = retryKeyOf(request);
      return wholePage(await changeAlerts(db, request.body, callerOf(request), retryKey));
    },
  );

  server.post(
    '/api/alerts/:id/advisory',
    {
      schema: {
        summary: 'Confirm an alert, and start a draft advisory from it',
        tags: INTERNAL,
        params: z.object({ id: z.string() }),
        response: { 200: alert },
      },
    },
    (request) => draftAdvisory(portal, request.params.id, callerOf(request)),
  );

  server.get(
    '/api/alerts/assignees',
    {
      schema: {
        summary: 'Whom an alert can be assigned to',
        tags: INTERNAL,
        response: { 200: pageOf(z.string()) },
      },
    },
    async () => wholePage(await assignableEmails(db)),
  );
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
