import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import { INTERNAL, type Server } from '#server/platform/http/route.ts';
import { SECOND } from '#server/platform/time.ts';
import { errorReply } from '#shared/api/replies.ts';
import { emailAddress, secondFactorCode, sessionReply } from '#shared/api/session.ts';
import { isMeantFor, OPEN, signInOf, WHILE_ENROLLING } from './guard.ts';
import { closeLinks, findLink } from './links.ts';
import { MAX_PASSWORD_LENGTH } from './password-rules.ts';
import { isPasswordOf } from './passwords.ts';
import { spendCode } from './second-factor.ts';
import { cookieName, endSession, extendSession, signInWithCookie } from './sessions.ts';
import { type Auth, finishSignIn, startSession } from './sign-in.ts';
import { type Attempt, FAILURE_WINDOW_MS, isLimited, recordWrongGuess } from './sign-in-limit.ts';
import { findUserByEmail } from './users.ts';

const FAILURES = {
  INVALID_EMAIL: [400, 'Invalid email'],
  PASSWORD_TOO_LONG: [400, 'Password too long'],
  INVALID_EMAIL_OR_PASSWORD: [401, 'Invalid email or password'],
  INVALID_CODE: [401, 'That code is not right, or has been used'],
  CHALLENGE_EXPIRED: [401, 'This sign-in has expired. Please start again'],
  BANNED_USER: [403, 'This account has been disabled'],
  TOO_MANY_REQUESTS: [429, 'Too many unsuccessful login attempts. Please try again later'],
} as const;
type Failure = keyof typeof FAILURES;

const failure = z.object({ code: z.string(), message: z.string() });
const failureOrRefusal = z.union([failure, errorReply]);
const response = {
  200: z.unknown().describe('The user, or `{"secondFactorNeeded":true}` and no session yet'),
  400: failureOrRefusal,
  401: failure,
  403: failureOrRefusal,
  429: failure,
};

function refuse(reply: FastifyReply, code: Failure): object {
  const [status, message] = FAILURES[code];
  reply.code(status);
  if (code === 'TOO_MANY_REQUESTS') reply.header('retry-after', FAILURE_WINDOW_MS / SECOND);
  return { code, message };
}

export function addSignInRoutes(server: Server, auth: Auth): void {
  const { platform, inTurn } = auth;
  const { db, config } = platform;

  /** `step` returns the reply's body, or why it failed. Wrong passwords and wrong codes count towards one limit. */
  function withinLimit(
    reply: FastifyReply,
    email: string,
    step: () => Promise<object | Failure>,
  ): Promise<object> {
    const attempt: Attempt = { email, address: reply.request.ip };
    return inTurn(email.toLowerCase(), async () => {
      if (await isLimited(db, attempt)) return refuse(reply, 'TOO_MANY_REQUESTS');
      const outcome = await step();
      if (typeof outcome === 'object') return outcome;

      // What was typed is recorded only if it is an account's address, since it may be a password.
      const who = (await findUserByEmail(db, email))?.email;
      const action = outcome === 'INVALID_CODE' ? 'Second factor failed' : 'Sign-in failed';
      await recordWrongGuess(db, attempt, { action, who });
      return refuse(reply, outcome);
    });
  }

  server.post('/api/auth/sign-in/email', {
    config: OPEN,
    schema: {
      summary: 'Sign in, and get the cookie',
      body: z.object({ email: z.string(), password: z.string() }),
      response,
    },
    handler: ({ body: { email, password } }, reply) =>
      withinLimit(reply, email, async () => {
        if (!emailAddress.safeParse(email).success) return 'INVALID_EMAIL';
        if (password.length > MAX_PASSWORD_LENGTH) return 'PASSWORD_TOO_LONG';
        const user = await findUserByEmail(db, email);
        const isRight = await isPasswordOf(platform, user?.id, password);
        if (!user || !isRight) return 'INVALID_EMAIL_OR_PASSWORD';
        if (user.disabled) return 'BANNED_USER';
        return (await startSession(auth, reply, { userId: user.id, by: 'password' })).body;
      }),
  });

  server.post('/api/auth/sign-in/second-factor', {
    config: OPEN,
    schema: { summary: 'Finish a sign-in that needs a code', body: secondFactorCode, response },
    async handler(request, reply) {
      const challenge = await findLink(db, request.cookies[cookieName(config, 'challenge')] ?? '');
      const user = challenge?.purpose === 'second-factor' && (await findUserByEmail(db, challenge.email));
      if (!challenge || !user || user.disabled) return refuse(reply, 'CHALLENGE_EXPIRED');

      return withinLimit(reply, user.email, async () => {
        const by = await spendCode(platform, user.id, request.body.code);
        if (!by) return 'INVALID_CODE';
        if (!(await closeLinks(db, { hash: challenge.hash }))) return 'CHALLENGE_EXPIRED';
        return finishSignIn(auth, reply, { user, by });
      });
    },
  });
}

const signOutQuery = z.object({
  signInId: z.string().optional().describe("Do nothing unless the cookie's sign-in is this one"),
});

export function addSessionRoutes(server: Server, auth: Auth): void {
  const { platform, tokenSync } = auth;
  const { config, db } = platform;

  server.get('/api/auth/session', {
    config: OPEN,
    schema: { summary: 'Who is signed in', tags: INTERNAL, response: { 200: sessionReply } },
    async handler(request) {
      const signIn = await signInWithCookie(platform, request);
      return {
        productName: await readProductName(db, config),
        singleSignOn: config.singleSignOn ? { label: config.singleSignOn.label } : null,
        user: signIn?.user ?? null,
        signInId: signIn?.sessionId,
        ...(signIn?.mustEnrol && { mustEnrol: true as const }),
      };
    },
  });

  server.post('/api/auth/refresh', {
    config: WHILE_ENROLLING,
    schema: { summary: 'Keep the session alive', tags: INTERNAL },
    async handler(request, reply) {
      const signIn = signInOf(request);
      await extendSession(db, signIn);
      if (!signIn.mustEnrol) tokenSync.send('POST', signIn.user);
      return reply.code(204).send();
    },
  });

  server.post('/api/auth/sign-out', {
    config: OPEN,
    schema: { summary: 'Sign out', querystring: signOutQuery },
    async handler(request, reply) {
      const signIn = await signInWithCookie(platform, request);
      const { signInId } = request.query;
      if (signIn) {
        const isMeant = signInId ? signInId === signIn.sessionId : isMeantFor(signIn, request);
        // Otherwise the sign-in that was meant has already ended: the cookie's own replaced it.
        if (!isMeant) return reply.code(204).send();
        await db.transaction().execute(async (trx) => {
          if (!(await endSession(trx, signIn.user.id, signIn.sessionId))) return;
          await audit(trx, { area: 'sign-in', action: 'Signed out', who: signIn.user.email });
        });
        tokenSync.send('DELETE', signIn.user);
      }
      reply.clearCookie(cookieName(config, 'session_token'));
      return reply.code(204).send();
    },
  });

  server.get('/.well-known/jwks.json', {
    config: OPEN,
    schema: { summary: 'The key that verifies token-sync tokens' },
    handler: async () => ({ keys: [await tokenSync.publicKey()] }),
  });
}
