import { z } from 'zod';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { openSignIn, ownAccount, passwordChange } from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { signInOf, WHILE_ENROLLING } from './guard.ts';
import { changeOwnPassword, describeOwnAccount, endOwnOtherSignIns, endOwnSignIn } from './own-account.ts';
import { confirmPassword } from './reauthenticate.ts';
import { listSignIns } from './session-store.ts';
import type { Auth } from './start-session.ts';

const tags = INTERNAL;

export function addOwnAccountRoutes(server: Server, auth: Auth): void {
  const { platform } = auth;
  const { db } = platform;

  server.get(
    '/api/account',
    {
      config: WHILE_ENROLLING,
      schema: { summary: "How one's account is protected", tags, response: { 200: ownAccount } },
    },
    (request) => describeOwnAccount(platform, signInOf(request)),
  );

  server.post(
    '/api/account/password',
    { schema: { summary: "Change one's password", tags, body: passwordChange } },
    async (request, reply) => {
      await confirmPassword(auth, request, request.body.currentPassword, 'currentPassword');
      await changeOwnPassword(platform, signInOf(request), request.body);
      return reply.code(204).send();
    },
  );

  server.get(
    '/api/account/sign-ins',
    { schema: { summary: "One's open sign-ins", tags, response: { 200: pageOf(openSignIn) } } },
    async (request) => wholePage(await listSignIns(db, signInOf(request))),
  );

  server.delete(
    '/api/account/sign-ins',
    { schema: { summary: "End one's other sign-ins", tags } },
    async (request, reply) => {
      await endOwnOtherSignIns(db, signInOf(request));
      return reply.code(204).send();
    },
  );

  server.delete(
    '/api/account/sign-ins/:id',
    { schema: { summary: "End one of one's sign-ins", tags, params: z.object({ id: z.string() }) } },
    async (request, reply) => {
      await endOwnSignIn(db, signInOf(request), request.params.id);
      return reply.code(204).send();
    },
  );
}
