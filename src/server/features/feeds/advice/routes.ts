import type { Db } from '#server/platform/database/engine.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { advice, adviceChange } from '#shared/api/advice.ts';
import { pageOf } from '#shared/api/replies.ts';
import { adviceQuery } from './schemas.ts';
import { listAdvice, listAdviceChanges } from './store.ts';

export function addAdviceRoutes(server: Server, db: Db): void {
  server.get(
    '/api/advice',
    {
      schema: {
        summary: "List governments' current travel advice levels",
        querystring: adviceQuery,
        response: { 200: pageOf(advice) },
      },
    },
    (request) => listAdvice(db, request.query),
  );

  server.get(
    '/api/advice/changes',
    {
      schema: {
        summary: 'List changes of travel advice level, newest first',
        querystring: adviceQuery,
        response: { 200: pageOf(adviceChange) },
      },
    },
    (request) => listAdviceChanges(db, request.query),
  );
}
