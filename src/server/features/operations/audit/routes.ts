import { audit } from '#server/platform/audit.ts';
import { type Cell, csvStream } from '#server/platform/csv.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { sendDownload } from '#server/platform/http/files.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { auditEntry, auditFilter } from '#shared/api/audit.ts';
import { pageOf } from '#shared/api/replies.ts';
import { allAudit, listAudit } from './store.ts';

const config = { access: 'admin' } as const;
const tags = ['audit'];
const HEADINGS = ['Time (UTC)', 'Who', 'Address', 'Area', 'Action', 'Target'];

export function addAuditRoutes(server: Server, db: Db): void {
  server.get(
    '/api/audit',
    {
      config,
      schema: {
        summary: 'The audit record, newest first',
        tags,
        querystring: auditFilter.extend(paging.shape),
        response: { 200: pageOf(auditEntry) },
      },
    },
    (request) => listAudit(db, request.query, callerOf(request).ceiling),
  );

  server.get(
    '/api/audit/export',
    { config, schema: { summary: 'The filtered audit record, as CSV', tags, querystring: auditFilter } },
    async (request, reply) => {
      await audit(db, { area: 'export', action: 'Exported the audit record', target: 'as CSV' });
      async function* rows(): AsyncGenerator<Cell[][]> {
        for await (const entries of allAudit(db, request.query, callerOf(request).ceiling)) {
          yield entries.map(({ at, who, address, area, action, target }) => [
            at,
            who,
            address,
            area,
            action,
            target,
          ]);
        }
      }
      return sendDownload(reply, 'audit.csv', 'text/csv', csvStream(HEADINGS, rows()));
    },
  );
}
