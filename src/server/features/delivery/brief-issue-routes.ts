import {
  callerOf,
  INTERNAL,
  newIdOf,
  retryHeaders,
  type Server,
  sendDone,
} from '#server/platform/http/route.ts';
import type { Platform } from '#server/platform/platform.ts';
import { byIssueNumber } from '#shared/api/brief-issues.ts';
import { addresses, issueMailing } from '#shared/api/mailing-list.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { requireIssue } from '../briefs/index.ts';
import { mailIssueTo, mailingsOf } from './brief-issues.ts';

export function addIssueMailRoutes(server: Server, platform: Platform): void {
  const { db } = platform;
  const schema = { tags: INTERNAL, params: byIssueNumber };

  server.get('/api/briefs/:number/mail', {
    schema: { ...schema, summary: 'To whom an issue was mailed', response: { 200: pageOf(issueMailing) } },
    async handler(request) {
      const issue = await requireIssue(db, callerOf(request), request.params.number);
      return wholePage(await mailingsOf(db, platform, issue));
    },
  });

  server.post('/api/briefs/:number/mail', {
    schema: {
      ...schema,
      summary: 'Mail an issue to people on the list',
      headers: retryHeaders,
      body: addresses,
    },
    async handler(request, reply) {
      const issue = await requireIssue(db, callerOf(request), request.params.number);
      return sendDone(reply, mailIssueTo(platform, issue, request.body.emails, newIdOf(request)));
    },
  });
}
