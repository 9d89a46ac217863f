import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { enrolment, reauthentication, recoveryCodes } from '#shared/api/accounts.ts';
import { secondFactorCode } from '#shared/api/session.ts';
import { beginEnrolment, confirmEnrolment, removeSecondFactor, renewRecoveryCodes } from './enrolment.ts';
import { signInOf, WHILE_ENROLLING } from './guard.ts';
import { reauthenticate } from './reauthenticate.ts';
import { signInPolicySetting } from './second-factor-store.ts';
import type { Auth } from './start-session.ts';

const tags = INTERNAL;

export function addSecondFactorRoutes(server: Server, auth: Auth): void {
  const { platform } = auth;
  const { db } = platform;

  server.post(
    '/api/account/second-factor',
    {
      config: WHILE_ENROLLING,
      schema: {
        summary: 'Begin to enrol a second factor',
        tags,
        body: reauthentication,
        response: { 200: enrolment },
      },
    },
    async (request) => {
      await reauthenticate(auth, request, request.body);
      return beginEnrolment(platform, signInOf(request));
    },
  );

  server.post(
    '/api/account/second-factor/confirm',
    {
      config: WHILE_ENROLLING,
      schema: { summary: 'Finish enrolling', tags, body: secondFactorCode, response: { 200: recoveryCodes } },
    },
    (request) => confirmEnrolment(platform, signInOf(request), request.body.code),
  );

  server.post(
    '/api/account/second-factor/recovery-codes',
    {
      schema: {
        summary: "Renew one's recovery codes",
        tags,
        body: reauthentication,
        response: { 200: recoveryCodes },
      },
    },
    async (request) => {
      await reauthenticate(auth, request, request.body);
      return renewRecoveryCodes(db, signInOf(request).user);
    },
  );

  server.post(
    '/api/account/second-factor/remove',
    { schema: { summary: "Remove one's second factor", tags, body: reauthentication } },
    async (request, reply) => {
      if ((await signInPolicySetting.read(db)).requireSecondFactor) {
        throw new Refusal('conflict', 'This portal requires a second factor. You can replace yours instead.');
      }
      await reauthenticate(auth, request, request.body);
      await removeSecondFactor(db, signInOf(request).user);
      return reply.code(204).send();
    },
  );
}
