import { callerOf, FOR_READERS, INTERNAL, type Server } from '#server/platform/http/route.ts';
import type { Portal } from '#server/platform/portal.ts';
import { briefIssue, byIssueNumber } from '#shared/api/brief-issues.ts';
import { requireIssue } from './readable.ts';

export function addIssueRoutes(server: Server, portal: Portal): void {
  const { db } = portal;

  server.get('/api/briefs/:number', {
    config: FOR_READERS,
    schema: { summary: 'An issue', tags: INTERNAL, params: byIssueNumber, response: { 200: briefIssue } },
    handler: (request) => requireIssue(db, callerOf(request), request.params.number),
  });
}
