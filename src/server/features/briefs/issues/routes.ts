import { z } from 'zod';
import { paging } from '#server/platform/documents/schemas.ts';
import {
  byId,
  callerOf,
  FOR_READERS,
  INTERNAL,
  newIdOf,
  retryHeaders,
  type Server,
  sendDone,
} from '#server/platform/http/route.ts';
import type { Portal } from '#server/platform/portal.ts';
import {
  addedLine,
  briefDraft,
  lineMove,
  lineSubject,
  suggested,
  textsEdit,
  versionedTexts,
} from '#shared/api/brief-draft.ts';
import { briefIssue, byIssueNumber, issueSummary } from '#shared/api/brief-issues.ts';
import { pageOf } from '#shared/api/replies.ts';
import { nameOf, readDraft } from './draft.ts';
import { issueDraft, listIssues, withdrawIssue } from './issuing.ts';
import { addLine, addSuggestions, moveLine } from './lines.ts';
import { requireIssue } from './readable.ts';
import { saveTexts } from './texts.ts';

const tags = INTERNAL;

export function addIssueRoutes(server: Server, portal: Portal): void {
  const { db } = portal;

  server.get('/api/briefs', {
    config: FOR_READERS,
    schema: {
      summary: 'The issues, the newest first',
      tags,
      querystring: paging,
      response: { 200: pageOf(issueSummary) },
    },
    handler: (request) => listIssues(db, callerOf(request), request.query),
  });

  server.post('/api/briefs', {
    schema: {
      summary: 'Issues the draft, if it is still as the body says',
      tags,
      headers: retryHeaders,
      body: briefIssue,
      response: { 200: briefIssue },
    },
    handler: (request) => issueDraft(db, callerOf(request), newIdOf(request), request.body),
  });

  server.get('/api/briefs/:number', {
    config: FOR_READERS,
    schema: { summary: 'An issue', tags, params: byIssueNumber, response: { 200: briefIssue } },
    handler: (request) => requireIssue(db, callerOf(request), request.params.number),
  });

  server.delete('/api/briefs/:number', {
    schema: { summary: 'Withdraws an issue', tags, params: byIssueNumber },
    handler: (request, reply) => sendDone(reply, withdrawIssue(db, callerOf(request), request.params.number)),
  });

  server.get('/api/brief-draft', {
    schema: { summary: 'The draft of the next issue', tags, response: { 200: briefDraft } },
    handler: (request) => readDraft(db, callerOf(request)),
  });

  server.patch('/api/brief-draft', {
    schema: {
      summary: "Changes the draft's texts",
      tags,
      body: textsEdit,
      response: { 200: versionedTexts },
    },
    handler: (request) => saveTexts(db, callerOf(request).id, request.body),
  });

  server.post('/api/brief-draft/lines', {
    schema: { summary: 'Adds a line to the draft', tags, body: lineSubject, response: { 200: addedLine } },
    handler: (request) => addLine(portal, nameOf(callerOf(request)), request.body),
  });

  server.patch('/api/brief-draft/lines/:id', {
    schema: { summary: 'Moves a line, leaves it out or puts it back', tags, params: byId, body: lineMove },
    handler: (request, reply) => sendDone(reply, moveLine(db, request.params.id, request.body)),
  });

  server.post('/api/brief-draft/suggestions', {
    schema: {
      summary: "Adds the period's weightiest items to the draft",
      tags,
      body: z.object({
        isFirst: z.boolean().describe('Does nothing if they have been added since the last issue'),
      }),
      response: { 200: suggested },
    },
    handler: (request) => addSuggestions(db, request.body.isFirst),
  });
}
