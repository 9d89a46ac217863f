import type { FastifyRequest } from 'fastify';
import { actingAs, audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { AuditEntry } from '#shared/api/audit.ts';
import { isFields } from '#shared/fields.ts';
import { describeChanges } from './describe-changes.ts';

/** Goes by the route, so that a new import, export or admin action is recorded without anyone remembering to. */
export function recordRequests(server: Server, db: Db): void {
  server.addHook('preHandler', (request, _reply, done) => actingAs(actorOf(request), done));

  server.addHook('onSend', async (request, reply) => {
    const { url: route, schema } = request.routeOptions;
    if (reply.statusCode === 403 || reply.statusCode === 429) {
      request.log.warn({ ...actorOf(request), route, status: reply.statusCode }, 'A request was refused');
    }
    const area = reply.statusCode < 400 ? areaOf(request) : null;
    if (!area) return;
    const entry = { area, action: schema?.summary ?? request.method, target: targetOf(request) };
    await actingAs(actorOf(request), () => audit(db, entry));
  });
}

function actorOf({ caller, ip }: FastifyRequest): Pick<AuditEntry, 'who' | 'address'> {
  const token = caller?.token ? ` (token ${caller.token.name})` : '';
  return { who: caller ? `${caller.email}${token}` : 'visitor', address: ip };
}

/** The query may hold search text, so only the path is kept, with the fields that a change set. */
function targetOf({ method, url, body }: FastifyRequest): string {
  const [path = ''] = url.split('?');
  const fields = (method === 'PATCH' || method === 'PUT') && isFields(body) ? describeChanges(body) : '';
  return fields ? `${path} (${fields})` : path;
}

function areaOf({
  method,
  query,
  routeOptions: { url = '', config },
}: FastifyRequest): AuditEntry['area'] | null {
  if (config.auditsItself || (isFields(query) && query.dryRun === true)) return null;
  if (/\/export\b/.test(url)) return 'export';
  if (/\/import\/|\/(batch|upload)$/.test(url)) return 'import';
  if (method === 'GET' || method === 'HEAD') return null;
  return config.access === 'admin' ? 'admin' : null;
}
