import { betterAuth } from 'better-auth';
import { APIError, createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { fromNodeHeaders } from 'better-auth/node';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Platform } from '#server/platform/platform.ts';
import { cookieStyle } from './cookies.ts';
import { findSignIn, type SignIn } from './sessions.ts';

const MAX_USER_AGENT_LENGTH = 500;
const MAX_VERIFIED_COOKIES = 2000;

/** The parts of better-auth that we use. None of its routes is mounted, so no other part can be reached. */
export interface Authenticator {
  /** Checks no credential. Sets the cookie, and answers with the body of a successful sign-in. */
  openSession(request: FastifyRequest, reply: FastifyReply, userId: string): Promise<object>;
  signOut(request: FastifyRequest, reply: FastifyReply): Promise<void>;
  identify(request: FastifyRequest): Promise<SignIn | null>;
}

/** The library's own sign-in opens a session as soon as the password is right, before any second factor. */
const openSession = createAuthEndpoint(
  '/open-session',
  { method: 'POST', body: z.object({ userId: z.string(), ipAddress: z.string(), userAgent: z.string() }) },
  async (call) => {
    const { userId, ...origin } = call.body;
    const { internalAdapter } = call.context;
    const user = await internalAdapter.findUserById(userId);
    if (!user) throw new APIError('UNAUTHORIZED');
    const endsWithBrowser = true;
    const session = await internalAdapter.createSession(userId, endsWithBrowser, origin);
    await setSessionCookie(call, { session, user }, endsWithBrowser);
    return { redirect: false, token: session.token, user };
  },
);

export function createAuthenticator({ config, db, log }: Platform, secret: string): Authenticator {
  const { prefix, secure } = cookieStyle(config);

  const { api } = betterAuth({
    secret,
    baseURL: config.publicUrl ?? 'http://localhost',
    // On PostgreSQL too: this makes it store times as text and flags as integers, like all our tables.
    database: { db, type: 'sqlite' },
    plugins: [{ id: 'open-session', endpoints: { openSession } }],
    user: {
      modelName: 'users',
      additionalFields: {
        role: { type: 'string', input: false },
        disabled: { type: 'boolean', input: false },
      },
    },
    session: { modelName: 'sessions', disableSessionRefresh: true },
    account: { modelName: 'credentials' },
    verification: { modelName: 'verifications' },
    advanced: {
      // The library's own secure mode would put `__Secure-` in front of the stricter `__Host-`.
      useSecureCookies: false,
      cookiePrefix: prefix,
      defaultCookieAttributes: { secure },
      ipAddress: { disableIpTracking: true },
      database: { validateSchema: false },
    },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log.error(message) },
  });

  // The library's look-up costs more than most routes, so it checks each cookie once. Whether that
  // session is still open, and whose it is, is read from the database on every request.
  const verified = new Map<string, string>();
  async function verify(cookie: string): Promise<string | undefined> {
    const id = (await api.getSession({ headers: new Headers({ cookie }) }))?.session.id;
    if (verified.size >= MAX_VERIFIED_COOKIES) verified.clear();
    if (id) verified.set(cookie, id);
    return id;
  }

  return {
    async openSession(request, reply, userId) {
      const userAgent = request.headers['user-agent']?.slice(0, MAX_USER_AGENT_LENGTH) ?? '';
      const { headers, response } = await api.openSession({
        body: { userId, ipAddress: request.ip, userAgent },
        headers: fromNodeHeaders(request.headers),
        returnHeaders: true,
      });
      reply.header('set-cookie', headers.getSetCookie());
      return response;
    },

    async signOut(request, reply) {
      const { headers } = await api.signOut({ headers: fromNodeHeaders(request.headers), asResponse: true });
      reply.header('set-cookie', headers.getSetCookie());
    },

    async identify({ headers: { cookie } }) {
      const sessionId = cookie && (verified.get(cookie) ?? (await verify(cookie)));
      const found = sessionId && (await findSignIn(db, sessionId));
      return found || null;
    },
  };
}
