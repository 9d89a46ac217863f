import { z } from 'zod';
import { retryHeaders } from '#server/platform/http/idempotency.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { invitation, issuedLink, newInvitation } from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { invitationTo, listInvitations, withdrawInvitation } from './invitations.ts';
import { issueLink } from './issue-link.ts';
import type { Auth } from './start-session.ts';

const config = { access: 'admin' } as const;
const tags = INTERNAL;
const params = z.object({ id: z.string() });

export function addInvitationRoutes(server: Server, auth: Auth): void {
  const { db } = auth.platform;

  server.get(
    '/api/invitations',
    { config, schema: { summary: 'The open invitations', tags, response: { 200: pageOf(invitation) } } },
    async () => wholePage(await listInvitations(db)),
  );

  server.post(
    '/api/invitations',
    {
      config,
      schema: {
        summary: 'Invite someone',
        tags,
        headers: retryHeaders,
        body: newInvitation,
        response: { 200: issuedLink, 201: issuedLink },
      },
    },
    (request, reply) => issueLink(auth, reply, invitationTo(request.body)),
  );

  server.delete(
    '/api/invitations/:id',
    { config, schema: { summary: 'Withdraw an invitation', tags, params } },
    async (request, reply) => {
      await withdrawInvitation(db, request.params.id);
      return reply.code(204).send();
    },
  );
}
