import type { Db } from '#server/platform/database/engine.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { timestamp } from '#server/platform/time.ts';
import { brief, briefQuery } from '#shared/api/briefs.ts';
import { composeBrief } from './compose.ts';
import { spanOf } from './period.ts';

export function addBriefRoutes(server: Server, db: Db): void {
  server.get(
    '/api/brief',
    {
      schema: {
        summary: 'The Daily Brief, for a day or a week',
        tags: INTERNAL,
        querystring: briefQuery,
        response: { 200: brief },
      },
    },
    (request) => {
      const { query } = request;
      const span = spanOf(query);
      const isPast = Boolean(query.date || query.span) && span.to <= timestamp();
      // A signed-in user reads everything.
      return composeBrief(db, { ...span, isPast, role: callerOf(request).role, ceiling: 'RED' });
    },
  );
}
