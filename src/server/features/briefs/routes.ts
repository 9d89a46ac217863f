import type { Db } from '#server/platform/database/engine.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { brief, briefQuery } from '#shared/api/briefs.ts';
import { composeBrief } from './compose.ts';
import { spanOf } from './span.ts';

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
    // A signed-in user reads everything.
    (request) => composeBrief(db, { ...spanOf(request.query), ceiling: 'RED' }),
  );
}
