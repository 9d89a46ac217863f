import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { openSignIn, ownAccount, passwordChange } from '#shared/api/accounts.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { changeAccounts } from './accounts.ts';
import { signInOf, WHILE_ENROLLING } from './guard.ts';
import { voidLinks } from './link-store.ts';
import { hashNewPassword } from './password-rules.ts';
import { confirmPassword } from './reauthenticate.ts';
import {
  countRecoveryCodes,
  encryptedSeedOf,
  signInPolicySetting,
  stateOfSeed,
} from './second-factor-store.ts';
import { endSession, endSessionsOf, listSignIns } from './session-store.ts';
import type { Auth } from './start-session.ts';
import { passwordHashOf, storePasswordHash } from './user-store.ts';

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
    async (request) => {
      const { id } = signInOf(request).user;
      return {
        hasPassword: Boolean(await passwordHashOf(db, id)),
        secondFactor: stateOfSeed(platform.secret(), await encryptedSeedOf(db, id)),
        secondFactorRequired: (await signInPolicySetting.read(db)).requireSecondFactor,
        recoveryCodesLeft: await countRecoveryCodes(db, id),
      };
    },
  );

  server.post(
    '/api/account/password',
    { schema: { summary: "Change one's password", tags, body: passwordChange } },
    async (request, reply) => {
      const { currentPassword, newPassword, endOtherSignIns } = request.body;
      const { user, sessionId } = signInOf(request);
      const { email } = user;
      await confirmPassword(auth, request, currentPassword);
      const hash = await hashNewPassword(newPassword, {
        email,
        productName: await readProductName(db, platform.config),
      });
      await changeAccounts(db, async (trx) => {
        await storePasswordHash(trx, user.id, hash);
        await voidLinks(trx, email, 'password-reset');
        await voidLinks(trx, email, 'second-factor');
        if (endOtherSignIns) await endSessionsOf(trx, user, sessionId);
        await audit(trx, { area: 'account', action: 'Changed the password', target: email });
      });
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
      const { user, sessionId } = signInOf(request);
      await db.transaction().execute(async (trx) => {
        await endSessionsOf(trx, user, sessionId);
        await audit(trx, { area: 'account', action: 'Ended the other sign-ins', target: user.email });
      });
      return reply.code(204).send();
    },
  );

  server.delete(
    '/api/account/sign-ins/:id',
    { schema: { summary: "End one of one's sign-ins", tags, params: z.object({ id: z.string() }) } },
    async (request, reply) => {
      const { user } = signInOf(request);
      await db.transaction().execute(async (trx) => {
        if (!(await endSession(trx, user.id, request.params.id))) {
          throw new Refusal('not-found', 'That sign-in has already ended.');
        }
        await audit(trx, { area: 'account', action: 'Ended a sign-in', target: user.email });
      });
      return reply.code(204).send();
    },
  );
}
