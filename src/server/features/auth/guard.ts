import type { FastifyRequest } from 'fastify';
import type { Db } from '#server/platform/database/engine.ts';
import { type Caller, callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { callerWithToken, checkTokenMayCall } from '../tokens/index.ts';
import type { Authenticator } from './better-auth.ts';

/** Goes by the matched route, not the address, so no spelling of an address gets round it. */
export function guardRoutes(server: Server, db: Db, authenticator: Authenticator): void {
  server.decorateRequest('caller', null);

  async function identify(request: FastifyRequest): Promise<Caller | null> {
    // A token decides alone: a cookie that comes along must not lift its limits.
    const [, token] = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '') ?? [];
    if (token !== undefined) return callerWithToken(db, token);
    const signIn = await authenticator.identify(request);
    return signIn && { ...signIn.user, ceiling: 'RED' };
  }

  server.addHook('onRequest', async (request) => {
    const { config, url = '' } = request.routeOptions;
    const access = config.access ?? 'user';
    if (access === 'anyone' || request.is404) return;

    request.caller = await identify(request);
    const caller = callerOf(request);
    if (caller.token) checkTokenMayCall(caller, request.method, url);
    if (access === 'admin' && caller.role !== 'admin')
      throw new Refusal('forbidden', 'Only an admin may do that.');
  });
}
