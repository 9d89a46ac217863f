import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { apiToken, createdToken, newToken } from '#shared/api/tokens.ts';
import { createToken, listTokens, revokeToken } from './store.ts';

const tags = ['tokens'];

export function addTokenRoutes(server: Server, db: Db): void {
  server.get(
    '/api/tokens',
    {
      schema: {
        summary: "One's API tokens; for an admin, everyone's",
        tags,
        response: { 200: pageOf(apiToken) },
      },
    },
    async (request) => wholePage(await listTokens(db, callerOf(request))),
  );

  server.post(
    '/api/tokens',
    {
      schema: {
        summary: 'Create an API token, which is shown this once',
        tags,
        body: newToken,
        response: { 201: createdToken },
      },
    },
    async (request, reply) => reply.code(201).send(await createToken(db, callerOf(request), request.body)),
  );

  server.delete(
    '/api/tokens/:id',
    { schema: { summary: 'Revoke an API token', tags, params: z.object({ id: z.string() }) } },
    async (request, reply) => {
      await revokeToken(db, callerOf(request), request.params.id);
      return reply.code(204).send();
    },
  );
}
