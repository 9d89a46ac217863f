import { z } from 'zod';
import type { Db } from '#server/platform/db.ts';
import { callerOf, FOR_READERS, INTERNAL, type Server } from '#server/platform/http/route.ts';
import { timestamp } from '#server/platform/time.ts';
import { brief, briefQuery } from '#shared/api/briefs.ts';
import { countryReport } from '#shared/api/countries.ts';
import { composeBrief } from './compose.ts';
import { lookUpCountry } from './countries/reports.ts';
import { spanOf } from './period.ts';
import { addTripBriefRoutes } from './trips/routes.ts';

export function addBriefRoutes(server: Server, db: Db): void {
  server.get('/api/brief', {
    schema: {
      summary: 'The Daily Brief, for a day or a week',
      tags: INTERNAL,
      querystring: briefQuery,
      response: { 200: brief },
    },
    handler(request) {
      const { query } = request;
      const span = spanOf(query);
      const isPast = Boolean(query.date || query.span) && span.to <= timestamp();
      return composeBrief(db, callerOf(request), { ...span, isPast });
    },
  });

  server.get('/api/countries/:code', {
    config: FOR_READERS,
    schema: {
      summary: "A country's travel advice, events, news, articles, and our sites and trips there",
      params: z.object({ code: z.string().describe('ISO 3166-1 alpha-2; a name is understood too') }),
      response: { 200: countryReport },
    },
    handler: (request) => lookUpCountry(db, callerOf(request), request.params.code),
  });

  addTripBriefRoutes(server, db);
}
