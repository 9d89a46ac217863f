import { z } from 'zod';
import { noSuchDocument } from '#server/platform/documents/collection.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { callerOf } from '#server/platform/http/caller.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { article, revision } from '#shared/api/articles.ts';
import { pageOf } from '#shared/api/replies.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { listRevisions } from './revisions.ts';
import { restoreRevision } from './save.ts';
import { findLive } from './store.ts';

const params = z.object({ id: z.string() });

export function addRevisionRoutes(server: Server, articles: Portal): void {
  const { db } = articles;
  for (const kind of Object.values(ARTICLE_KINDS)) {
    const name = kind.collection;
    server.get(
      `/api/collections/${name}/:id/revisions`,
      {
        schema: {
          summary: 'Every save, newest first',
          tags: [name],
          params,
          querystring: paging,
          response: { 200: pageOf(revision) },
        },
      },
      async (request) => {
        const { id } = request.params;
        const stored = (await findLive(db, name, id)) ?? noSuchDocument(name, id);
        return listRevisions(db, stored.seq, callerOf(request).ceiling, request.query);
      },
    );

    server.post(
      `/api/collections/${name}/:id/revisions/:version/restore`,
      {
        schema: {
          summary: "Save an earlier version's text as a new version",
          tags: [name],
          params: params.extend({ version: z.coerce.number().pipe(z.int32()) }),
          response: { 200: article },
        },
      },
      async (request) => {
        const { id, version } = request.params;
        const { email, ceiling } = callerOf(request);
        const writer = { ...articles, kind, email, ceiling };
        return (await restoreRevision(writer, id, version)) ?? noSuchDocument(name, id);
      },
    );
  }
}
