import { audit } from '#server/platform/audit.ts';
import { attachmentHeader } from '#server/platform/http/files.ts';
import { byId, callerOf, FOR_READERS, INTERNAL, type Server, sendDone } from '#server/platform/http/route.ts';
import type { Platform } from '#server/platform/platform.ts';
import { byIssueNumber } from '#shared/api/brief-issues.ts';
import { addresses, listedAddress } from '#shared/api/mailing-list.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { issueName } from '#shared/issue-layout.ts';
import { requireIssue } from '../readable.ts';
import { issueFile } from './file.ts';
import { addToMailingList, readMailingList, removeFromMailingList } from './mailing-list.ts';

const tags = INTERNAL;
/** The list decides what leaves the company, as a channel does. */
const FOR_ADMINS = { access: 'admin' } as const;

export function addSendingRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.get('/api/briefs/:number/export', {
    config: FOR_READERS,
    schema: { summary: 'An issue, as a Word file', tags, params: byIssueNumber },
    async handler(request, reply) {
      const issue = await requireIssue(db, callerOf(request), request.params.number);
      const { filename, contentType, content } = await issueFile(platform, issue);
      await audit(db, { area: 'export', action: 'Exported a brief', target: `${issueName(issue)}; as DOCX` });
      return reply.header('content-disposition', attachmentHeader(filename)).type(contentType).send(content);
    },
  });

  server.get('/api/mailing-list', {
    schema: { summary: 'Who is mailed each issue', tags, response: { 200: pageOf(listedAddress) } },
    handler: async () => wholePage(await readMailingList(db)),
  });

  server.post('/api/mailing-list', {
    config: FOR_ADMINS,
    schema: { summary: 'Add addresses to the mailing list', tags, body: addresses },
    handler: (request, reply) =>
      sendDone(reply, addToMailingList(db, request.body.emails, callerOf(request).email)),
  });

  server.delete('/api/mailing-list/:id', {
    config: FOR_ADMINS,
    schema: { summary: 'Take an address off the mailing list', tags, params: byId },
    handler: (request, reply) => sendDone(reply, removeFromMailingList(db, request.params.id)),
  });
}
