import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Authenticator } from './better-auth.ts';

/** Goes by the matched route, not the address, so no spelling of an address gets round it. */
export function guardRoutes(server: Server, authenticator: Authenticator): void {
  server.decorateRequest('caller', null);

  server.addHook('onRequest', async (request) => {
    const access = request.routeOptions.config.access ?? 'user';
    if (access === 'anyone' || request.is404) return;

    request.caller = (await authenticator.identify(request))?.user ?? null;
    const { role } = callerOf(request);
    if (access === 'admin' && role !== 'admin') throw new Refusal('forbidden', 'Only an admin may do that.');
  });
}
