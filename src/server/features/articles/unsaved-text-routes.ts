import type { Db } from '#server/platform/database/engine.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { unsavedText } from '#shared/api/articles.ts';
import { pageOf, wholePage } from '#shared/api/replies.ts';
import { discardUnsavedText, keepUnsavedText, listUnsavedTexts } from './unsaved-texts.ts';

/** Well above a document's limit: text that is too long to save must still not be lost. */
const MAX_UNSAVED_BYTES = 4 * 2 ** 20;

export function addUnsavedTextRoutes(server: Server, db: Db): void {
  const tags = INTERNAL;
  const params = unsavedText.pick({ id: true });

  server.get(
    '/api/unsaved',
    { schema: { summary: "One's own unsaved texts", tags, response: { 200: pageOf(unsavedText) } } },
    async (request) => wholePage(await listUnsavedTexts(db, callerOf(request).id)),
  );

  server.put(
    '/api/unsaved/:id',
    {
      bodyLimit: MAX_UNSAVED_BYTES,
      schema: {
        summary: 'Keep what a form holds',
        tags,
        params,
        body: unsavedText.omit({ id: true, savedAt: true, articleIs: true }),
      },
    },
    async (request, reply) => {
      await keepUnsavedText(db, callerOf(request).id, { ...request.body, ...request.params });
      return reply.code(204).send();
    },
  );

  server.delete(
    '/api/unsaved/:id',
    { schema: { summary: 'Discard an unsaved text', tags, params } },
    async (request, reply) => {
      await discardUnsavedText(db, callerOf(request).id, request.params.id);
      return reply.code(204).send();
    },
  );
}
