import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { retryHeaders, secretRequestOf } from '#server/platform/http/idempotency.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Platform } from '#server/platform/platform.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { apiToken, createdToken, newToken } from '#shared/api/tokens.ts';
import { createToken, listTokens, revokeToken, stateOf } from './store.ts';

const tags = ['tokens'];

/** `mustEnrol` says whether a user has yet to enrol a second factor that is required. */
export function addTokenRoutes(
  server: Server,
  { db, secret }: Platform,
  mustEnrol: (db: Db, userId: string) => Promise<boolean>,
): void {
  server.get(
    '/api/tokens',
    {
      schema: {
        summary: "One's API tokens; for an admin, everyone's",
        tags,
        response: { 200: pageOf(apiToken) },
      },
    },
    async (request) => {
      const tokens = await listTokens(db, callerOf(request));
      const unenrolled = new Set<string>();
      for (const userId of new Set(tokens.map((token) => token.userId))) {
        if (await mustEnrol(db, userId)) unenrolled.add(userId);
      }
      return wholePage(
        tokens.map((token) =>
          apiToken.parse({ ...token, state: stateOf(token, unenrolled.has(token.userId)) }),
        ),
      );
    },
  );

  server.post(
    '/api/tokens',
    {
      schema: {
        summary: 'Create an API token, which is shown this once',
        tags,
        headers: retryHeaders,
        body: newToken,
        response: { 200: createdToken, 201: createdToken },
      },
    },
    async (request, reply) => {
      const owner = callerOf(request);
      const { stored, token, isNew } = await createToken(
        db,
        owner,
        request.body,
        secretRequestOf(request, secret()),
      );
      return reply
        .code(isNew ? 201 : 200)
        .send(createdToken.parse({ ...stored, token, owner: owner.email, state: 'active' }));
    },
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
