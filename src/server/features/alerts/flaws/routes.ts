import { z } from 'zod';
import type { Db } from '#server/platform/db.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { callerOf, type Server } from '#server/platform/http/route.ts';
import { flaw, flawEdit, flawFilters, flawPage } from '#shared/api/flaws.ts';
import { WATCHLIST_TLP } from '../../watchlist/index.ts';
import { changeFlaw } from './change.ts';
import { listFlaws } from './list.ts';
import { findFlaw, requireCve } from './present.ts';

const config = { tokens: WATCHLIST_TLP };
const tags = ['vulnerabilities'];
const params = z.object({ cve: z.string().max(100) });

export function addFlawRoutes(server: Server, db: Db): void {
  server.get('/api/vulnerabilities', {
    config,
    schema: {
      summary: 'The vulnerabilities in our products, the overdue first',
      tags,
      querystring: z.strictObject({ ...flawFilters.shape, ...paging.shape }),
      response: { 200: flawPage },
    },
    handler(request) {
      const { limit, offset, ...filters } = request.query;
      return listFlaws(db, callerOf(request), filters, { limit, offset });
    },
  });

  server.get('/api/vulnerabilities/:cve', {
    config,
    schema: { summary: 'What we are doing about a vulnerability', tags, params, response: { 200: flaw } },
    handler: (request) => findFlaw(db, callerOf(request), requireCve(request.params.cve)),
  });

  server.patch('/api/vulnerabilities/:cve', {
    config,
    schema: {
      summary: "Change a vulnerability's state, owner, due date or note",
      tags,
      params,
      body: flawEdit,
      response: { 200: flaw },
    },
    handler: (request) => changeFlaw(db, requireCve(request.params.cve), request.body, callerOf(request)),
  });
}
