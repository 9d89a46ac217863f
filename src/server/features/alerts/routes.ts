import { z } from 'zod';
import { callerOf } from '#server/platform/http/caller.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { alert, alertChanges } from '#shared/api/alerts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import type { Articles } from '../articles/index.ts';
import { assignableEmails, changeAlerts, draftAdvisory } from './handle.ts';

export function addAlertRoutes(server: Server, articles: Articles): void {
  const { db } = articles;

  server.post(
    '/api/alerts/bulk',
    {
      schema: {
        summary: 'Change up to 1,000 alerts alike',
        tags: INTERNAL,
        body: z.object({ ids: z.array(z.string()).max(1000), changes: alertChanges }),
        response: { 200: pageOf(alert) },
      },
    },
    async (request) =>
      wholePage(await changeAlerts(db, request.body.ids, request.body.changes, callerOf(request))),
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
    (request) => draftAdvisory(articles, request.params.id, callerOf(request)),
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
