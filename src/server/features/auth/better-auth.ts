import { betterAuth } from 'better-auth';
import { APIError } from 'better-auth/api';
import { fromNodeHeaders } from 'better-auth/node';
import type { FastifyRequest } from 'fastify';
import type { Platform } from '#server/platform/platform.ts';
import { type Profile, profile } from '#shared/api/session.ts';
import { MAX_PASSWORD_LENGTH } from './password-rules.ts';
import { findUserById } from './user-store.ts';

export interface SignIn {
  sessionId: string;
  user: Profile;
}

/** The parts of better-auth that we use. None of its routes is mounted, so no other part can be reached. */
export interface Authenticator {
  signIn(request: FastifyRequest, credentials: { email: string; password: string }): Promise<Response>;
  signOut(request: FastifyRequest): Promise<Response>;
  identify(request: FastifyRequest): Promise<SignIn | null>;
}

export function createAuthenticator({ config, db, log }: Platform, secret: string): Authenticator {
  const secure = config.publicUrl?.startsWith('https:') ?? false;

  const { api } = betterAuth({
    secret,
    baseURL: config.publicUrl ?? 'http://localhost',
    // On PostgreSQL too: this makes it store times as text and flags as integers, like all our tables.
    database: { db, type: 'sqlite' },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_LENGTH },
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
    databaseHooks: {
      session: {
        create: {
          async before({ userId }) {
            if (!(await findUserById(db, userId))?.disabled) return;
            throw new APIError('FORBIDDEN', {
              code: 'BANNED_USER',
              message: 'This account has been disabled',
            });
          },
        },
      },
    },
    advanced: {
      // The library's own secure mode would put `__Secure-` in front of the stricter `__Host-`.
      useSecureCookies: false,
      cookiePrefix: secure ? '__Host-watchfloor' : 'watchfloor',
      defaultCookieAttributes: { secure },
      ipAddress: { disableIpTracking: true },
      database: { validateSchema: false },
    },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log.error(message) },
  });

  return {
    signIn: (request, credentials) =>
      api.signInEmail({
        body: { ...credentials, rememberMe: false },
        headers: fromNodeHeaders(request.headers),
        asResponse: true,
      }),

    signOut: (request) => api.signOut({ headers: fromNodeHeaders(request.headers), asResponse: true }),

    async identify({ headers: { cookie } }) {
      const found = cookie ? await api.getSession({ headers: new Headers({ cookie }) }) : null;
      if (!found || found.user.disabled) return null;
      return { sessionId: found.session.id, user: profile.parse(found.user) };
    },
  };
}
