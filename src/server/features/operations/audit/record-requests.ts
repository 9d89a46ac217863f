import type { FastifyRequest } from 'fastify';
import { actingAs } from '#server/platform/audit.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { AuditEntry } from '#shared/api/audit.ts';

/** Entries that a request causes get its caller's name. Requests that are refused go to the log. */
export function recordRequests(server: Server): void {
  server.addHook('preHandler', (request, _reply, done) => actingAs(actorOf(request), done));

  server.addHook('onSend', async (request, { statusCode: status }) => {
    if (status !== 403 && status !== 429) return;
    request.log.warn(
      { ...actorOf(request), route: request.routeOptions.url, status },
      'A request was refused',
    );
  });
}

function actorOf({ caller, ip }: FastifyRequest): Pick<AuditEntry, 'who' | 'address'> {
  const token = caller?.token ? ` (token ${caller.token.name})` : '';
  return { who: caller ? `${caller.email}${token}` : 'visitor', address: ip };
}
