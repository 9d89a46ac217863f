import { z } from 'zod';
import type { Db } from '#server/platform/db.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { newIdOf, retryHeaders } from '#server/platform/http/idempotency.ts';
import { byId, callerOf, INTERNAL, type Server, sendDone } from '#server/platform/http/route.ts';
import { pageOf } from '#shared/api/replies.ts';
import { currentTripBrief, tripIssue, tripIssueHead, tripIssueRequest } from '#shared/api/trip-briefs.ts';
import { deleteIssue, issueBrief, listIssues, readCurrentBrief, readIssue } from './issues.ts';

export function addTripBriefRoutes(server: Server, db: Db): void {
  server.get('/api/trips/:id/brief', {
    schema: {
      summary: "What a trip's brief holds now",
      tags: INTERNAL,
      params: byId,
      response: { 200: currentTripBrief },
    },
    handler: (request) => readCurrentBrief(db, callerOf(request), request.params.id),
  });

  server.post('/api/trips/:id/brief', {
    schema: {
      summary: "Issue a trip's brief: freeze it, with who approved the trip and on what conditions",
      tags: INTERNAL,
      params: byId,
      headers: retryHeaders,
      body: tripIssueRequest,
      response: { 200: tripIssueHead, 201: tripIssueHead },
    },
    async handler(request, reply) {
      const wanted = { ...request.body, id: newIdOf(request), tripId: request.params.id };
      const { issue, isNew } = await issueBrief(db, callerOf(request), wanted);
      return reply.code(isNew ? 201 : 200).send(issue);
    },
  });

  server.get('/api/trip-briefs', {
    schema: {
      summary: 'List the issued trip briefs, newest first',
      tags: INTERNAL,
      querystring: paging.extend({ tripId: z.string().max(256).optional() }),
      response: { 200: pageOf(tripIssueHead) },
    },
    handler: (request) => listIssues(db, callerOf(request), request.query),
  });

  server.get('/api/trip-briefs/:id', {
    schema: {
      summary: 'A trip brief as it was issued',
      tags: INTERNAL,
      params: byId,
      response: { 200: tripIssue },
    },
    handler: (request) => readIssue(db, callerOf(request), request.params.id),
  });

  server.delete('/api/trip-briefs/:id', {
    config: { access: 'admin' },
    schema: { summary: 'Delete an issued trip brief', tags: INTERNAL, params: byId },
    handler: (request, reply) => sendDone(reply, deleteIssue(db, callerOf(request), request.params.id)),
  });
}
