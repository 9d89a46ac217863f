import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { callerOf } from '#server/platform/http/caller.ts';
import { retryHeaders } from '#server/platform/http/idempotency.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { account, accountChanges, issuedLink } from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { listAccounts } from './account-list.ts';
import { changeAccount, endSignIns, resetSecondFactor } from './accounts.ts';
import { issueLink } from './issue-link.ts';
import { passwordResetFor } from './password-links.ts';
import { unlinkSingleSignOn } from './sso/unlink.ts';
import type { Auth } from './start-session.ts';
import { findUserById } from './user-store.ts';

const config = { access: 'admin' } as const;
const tags = INTERNAL;
const params = z.object({ id: z.string() });

export function addUserRoutes(server: Server, auth: Auth): void {
  const { platform } = auth;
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
      schema: {
        summary: 'Issue a password reset link',
        tags,
        params,
        headers: retryHeaders,
        response: { 200: issuedLink, 201: issuedLink },
      },
    },
    async (request, reply) => {
      const email = await emailOfAnother(request, request.params.id);
      return issueLink(auth, reply, passwordResetFor(email));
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
    '/api/users/:id/single-sign-on',
    { config, schema: { summary: 'Unlink an account from single sign-on', tags, params } },
    async (request, reply) => {
      await unlinkSingleSignOn(db, await emailOf(request.params.id));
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
