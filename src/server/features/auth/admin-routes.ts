import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import {
  account,
  accountChanges,
  invitation,
  issuedLink,
  newInvitation,
  signInPolicy,
} from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { listAccounts } from './account-list.ts';
import { changeAccount, endSignIns, resetSecondFactor } from './accounts.ts';
import { handOverLink } from './hand-over-link.ts';
import { invite, withdrawInvitation } from './invitations.ts';
import { openInvitations } from './link-store.ts';
import { issuePasswordReset } from './password-links.ts';
import { signInPolicySetting } from './second-factor-store.ts';
import { findUserById } from './user-store.ts';

const config = { access: 'admin', auditsItself: true } as const;
const tags = INTERNAL;
const params = z.object({ id: z.string() });

export function addUserRoutes(server: Server, platform: Platform): void {
  const { db } = platform;

  async function emailOf(id: string): Promise<string> {
    const user = await findUserById(db, id);
    if (!user) throw new Refusal('not-found', `There is no account "${id}".`);
    return user.email;
  }

  /** Resetting one's own credentials here would get round the need to show the present ones. */
  function emailOfAnother(request: FastifyRequest, id: string): Promise<string> {
    if (id === callerOf(request).id) throw new Refusal('conflict', 'Change your own on your account page.');
    return emailOf(id);
  }

  server.get(
    '/api/users',
    { config, schema: { summary: 'The accounts', tags, response: { 200: pageOf(account) } } },
    async () => wholePage(await listAccounts(platform)),
  );

  server.patch(
    '/api/users/:id',
    { config, schema: { summary: 'Change a role, disable or enable', tags, params, body: accountChanges } },
    async (request, reply) => {
      await changeAccount(db, await emailOf(request.params.id), request.body);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/users/:id/password-reset',
    {
      config,
      schema: { summary: 'Issue a password reset link', tags, params, response: { 201: issuedLink } },
    },
    async (request, reply) => {
      const email = await emailOfAnother(request, request.params.id);
      const link = await issuePasswordReset(db, email);
      return reply
        .code(201)
        .send(await handOverLink(platform, request, { ...link, email, purpose: 'password-reset' }));
    },
  );

  server.delete(
    '/api/users/:id/second-factor',
    { config, schema: { summary: 'Reset a second factor', tags, params } },
    async (request, reply) => {
      await resetSecondFactor(db, await emailOfAnother(request, request.params.id));
      return reply.code(204).send();
    },
  );

  server.delete(
    '/api/users/:id/sign-ins',
    { config, schema: { summary: "End an account's sign-ins", tags, params } },
    async (request, reply) => {
      await endSignIns(db, await emailOf(request.params.id));
      return reply.code(204).send();
    },
  );
}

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

export function addPolicyRoutes(server: Server, { db }: Platform): void {
  const response = { 200: signInPolicy };

  server.get(
    '/api/sign-in-policy',
    { config, schema: { summary: 'The sign-in policy', tags, response } },
    () => signInPolicySetting.read(db),
  );

  server.put(
    '/api/sign-in-policy',
    { config, schema: { summary: 'Change the sign-in policy', tags, body: signInPolicy, response } },
    ({ body }) =>
      db.transaction().execute(async (trx) => {
        await signInPolicySetting.write(trx, body);
        const target = `second factor ${body.requireSecondFactor ? 'required' : 'optional'}`;
        await audit(trx, { area: 'admin', action: 'Changed the sign-in policy', target });
        return body;
      }),
  );
}
