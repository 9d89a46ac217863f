import type { FastifyRequest } from 'fastify';
import type { Db } from '#server/platform/database/engine.ts';
import { type Caller, callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Authenticator } from './better-auth.ts';
import { mustEnrol } from './second-factor-store.ts';
import type { SignIn } from './session-store.ts';
import { callerWithToken } from './tokens/store.ts';
import { checkTokenMayCall } from './tokens/token-policy.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by the guard, when the caller came with the cookie. */
    signIn: SignIn | null;
  }

  interface FastifyContextConfig {
    /** Also open to a user who has yet to enrol the second factor that is required. */
    whileEnrolling?: true;
  }
}

export const OPEN = { access: 'anyone' } as const;
export const WHILE_ENROLLING = { whileEnrolling: true } as const;

export function signInOf({ signIn }: FastifyRequest): SignIn {
  if (!signIn) throw new Refusal('unauthenticated', 'Sign in first.');
  return signIn;
}

/** A browser's tabs share one cookie, so each names the user whom it shows. Scripts name nobody. */
export function isMeantFor({ user }: SignIn, { headers }: FastifyRequest): boolean {
  const named = headers['watchfloor-user'];
  return named === undefined || named === encodeURIComponent(user.id);
}

/** Goes by the matched route, not the address, so no spelling of an address gets round it. */
export function guardRoutes(server: Server, db: Db, authenticator: Authenticator): void {
  server.decorateRequest('caller', null);
  server.decorateRequest('signIn', null);

  async function identify(request: FastifyRequest): Promise<Caller | null> {
    // A token decides alone: a cookie that comes along must not lift its limits.
    const [, token] = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (token !== undefined) return callerWithToken(db, token);
    request.signIn = await authenticator.identify(request);
    if (request.signIn && !isMeantFor(request.signIn, request)) {
      throw new Refusal('unauthenticated', 'Someone else has signed in with this browser. Nothing was done.');
    }
    return request.signIn && { ...request.signIn.user, ceiling: 'RED' };
  }

  server.addHook('onRequest', async (request) => {
    const { config, url = '' } = request.routeOptions;
    const access = config.access ?? 'user';
    if (access === 'anyone' || request.is404) return;

    request.caller = await identify(request);
    const caller = callerOf(request);
    if (caller.token) checkTokenMayCall(caller, request.method, url);
    if (!config.whileEnrolling && (await mustEnrol(db, caller.id))) {
      throw new Refusal('forbidden', 'This portal requires a second factor. Enrol one first.');
    }
    if (access === 'admin' && caller.role !== 'admin')
      throw new Refusal('forbidden', 'Only an admin may do that.');
  });
}
