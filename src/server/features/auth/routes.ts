import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { SECOND } from '#server/platform/time.ts';
import { createTurns } from '#server/platform/turns.ts';
import { sessionReply, setUpRequest } from '#shared/api/session.ts';
import type { Authenticator } from './better-auth.ts';
import { completeSetUp } from './first-admin.ts';
import { extendSession } from './session-store.ts';
import { FAILURE_WINDOW_MS, isLimited, recordFailure } from './sign-in-limit.ts';
import type { TokenSync } from './token-sync.ts';
import { findUserByEmail } from './user-store.ts';

const OPEN = { access: 'anyone' } as const;

export function addAuthRoutes(
  server: Server,
  { config, db }: Platform,
  { authenticator, tokenSync }: { authenticator: Authenticator; tokenSync: TokenSync },
): void {
  const inTurn = createTurns();

  server.post(
    '/api/auth/sign-in/email',
    {
      config: OPEN,
      schema: {
        summary: 'Sign in, and get the cookie',
        body: z.object({ email: z.string(), password: z.string() }),
      },
    },
    // In turn, or a burst of guesses would all pass the limit before the first had failed.
    (request, reply) =>
      inTurn(request.body.email.toLowerCase(), async () => {
        const attempt = { email: request.body.email, address: request.ip };
        if (await isLimited(db, attempt)) {
          reply.code(429).header('retry-after', FAILURE_WINDOW_MS / SECOND);
          return {
            code: 'TOO_MANY_REQUESTS',
            message: 'Too many unsuccessful login attempts. Please try again later',
          };
        }

        const response = await authenticator.signIn(request, request.body);
        const user = response.ok ? await findUserByEmail(db, attempt.email) : undefined;
        if (user) tokenSync.send('POST', user);
        else await recordFailure(db, attempt);
        // What was typed is recorded only if it is an account's address, since it may be a password.
        const who = (await findUserByEmail(db, attempt.email))?.email;
        await audit(db, { area: 'sign-in', action: user ? 'Signed in' : 'Sign-in failed', who });

        copyCookies(response, reply).code(response.status);
        return response.json();
      }),
  );

  server.get(
    '/api/auth/session',
    {
      config: OPEN,
      schema: { summary: 'Who is signed in', tags: INTERNAL, response: { 200: sessionReply } },
    },
    async (request) => ({
      productName: await readProductName(db, config),
      singleSignOn: config.singleSignOn ? { label: config.singleSignOn.label } : null,
      user: (await authenticator.identify(request))?.user ?? null,
    }),
  );

  server.post(
    '/api/auth/refresh',
    { schema: { summary: 'Keep the session alive', tags: INTERNAL } },
    async (request, reply) => {
      const signIn = await authenticator.identify(request);
      if (signIn) await extendSession(db, signIn.sessionId);
      tokenSync.send('POST', callerOf(request));
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/auth/sign-out',
    { config: OPEN, schema: { summary: 'Sign out' } },
    async (request, reply) => {
      const signIn = await authenticator.identify(request);
      copyCookies(await authenticator.signOut(request), reply);
      if (signIn) tokenSync.send('DELETE', signIn.user);
      return reply.code(204).send();
    },
  );

  server.post(
    '/api/set-up',
    { config: OPEN, schema: { summary: 'Create the first admin', tags: INTERNAL, body: setUpRequest } },
    async (request, reply) => {
      await completeSetUp(db, request.body);
      return reply.code(201).send({});
    },
  );

  server.get(
    '/.well-known/jwks.json',
    { config: OPEN, schema: { summary: 'The key that verifies token-sync tokens' } },
    () => ({ keys: [tokenSync.publicKey] }),
  );
}

function copyCookies(response: Response, reply: FastifyReply): FastifyReply {
  return reply.header('set-cookie', response.headers.getSetCookie());
}
