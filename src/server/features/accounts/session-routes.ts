import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { sessionReply } from '#shared/api/session.ts';
import { isMeantFor, OPEN, signInOf, WHILE_ENROLLING } from './guard.ts';
import { mustEnrol } from './second-factor-store.ts';
import { endSession, extendSession } from './session-store.ts';
import type { Auth } from './start-session.ts';

const signOutQuery = z.object({
  signInId: z.string().optional().describe("Do nothing unless the cookie's sign-in is this one"),
});

export function addSessionRoutes(server: Server, auth: Auth): void {
  const { platform, authenticator, tokenSync } = auth;
  const { config, db } = platform;

  server.get(
    '/api/auth/session',
    {
      config: OPEN,
      schema: { summary: 'Who is signed in', tags: INTERNAL, response: { 200: sessionReply } },
    },
    async (request) => {
      const signIn = await authenticator.identify(request);
      const user = signIn?.user ?? null;
      return {
        productName: await readProductName(db, config),
        singleSignOn: config.singleSignOn ? { label: config.singleSignOn.label } : null,
        user,
        signInId: signIn?.sessionId,
        ...(user && (await mustEnrol(db, user.id)) && { mustEnrol: true as const }),
      };
    },
  );

  server.post(
    '/api/auth/refresh',
    { config: WHILE_ENROLLING, schema: { summary: 'Keep the session alive', tags: INTERNAL } },
    async (request, reply) => {
      const signIn = signInOf(request);
      await extendSession(db, signIn);
      if (!(await mustEnrol(db, signIn.user.id))) tokenSync.send('POST', signIn.user);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/auth/sign-out',
    { config: OPEN, schema: { summary: 'Sign out', querystring: signOutQuery } },
    async (request, reply) => {
      const signIn = await authenticator.identify(request);
      const { signInId } = request.query;
      if (signIn) {
        const isMeant = signInId ? signInId === signIn.sessionId : isMeantFor(signIn, request);
        // If not, the one that was meant ended when this one began.
        if (!isMeant) return reply.code(204).send();
        // The library would only log a failure to end it.
        await db.transaction().execute(async (trx) => {
          if (!(await endSession(trx, signIn.user.id, signIn.sessionId))) return;
          await audit(trx, { area: 'sign-in', action: 'Signed out', who: signIn.user.email });
        });
        tokenSync.send('DELETE', signIn.user);
      }
      await authenticator.signOut(request, reply);
      return reply.code(204).send();
    },
  );

  server.get(
    '/.well-known/jwks.json',
    { config: OPEN, schema: { summary: 'The key that verifies token-sync tokens' } },
    () => ({ keys: [tokenSync.publicKey] }),
  );
}
