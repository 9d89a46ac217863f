import { z } from 'zod';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { invitation, issuedLink, newInvitation } from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { handOverLink } from './hand-over-link.ts';
import { invite, withdrawInvitation } from './invitations.ts';
import { openInvitations } from './link-store.ts';

const config = { access: 'admin' } as const;
const tags = INTERNAL;
const params = z.object({ id: z.string() });

export function addInvitationRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  server.get(
    '/api/invitations',
    { config, schema: { summary: 'The open invitations', tags, response: { 200: pageOf(invitation) } } },
    async () =>
      wholePage((await openInvitations(db)).map((link) => invitation.parse({ ...link, id: link.hash }))),
  );

  server.post(
    '/api/invitations',
    {
      config,
      schema: { summary: 'Invite someone', tags, body: newInvitation, response: { 201: issuedLink } },
    },
    async (request, reply) => {
      const { email } = request.body;
      const link = await invite(db, request.body);
      return reply
        .code(201)
        .send(await handOverLink(platform, request, { ...link, email, purpose: 'invitation' }));
    },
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
