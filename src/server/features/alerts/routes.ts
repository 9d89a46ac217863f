import { z } from 'zod';
import { callerOf } from '#server/platform/http/caller.ts';
import { retryHeaders, retryKeyOf } from '#server/platform/http/idempotency.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { alert, bulkEdit } from '#shared/api/alerts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { draftAdvisory } from './advisory.ts';
import { addExclusionRoutes } from './exclusions/routes.ts';
import { assignableEmails, changeAlerts } from './handle.ts';
import { addProductAnswerRoutes } from './product-answers/routes.ts';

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
