import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { noSuchDocument } from '#server/platform/documents/collection.ts';
import { paging } from '#server/platform/documents/schemas.ts';
import { INTERNAL } from '#server/platform/http/openapi.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { article, deletedArticle } from '#shared/api/articles.ts';
import { pageOf } from '#shared/api/replies.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { listDeletedArticles, purgeArticle, undeleteArticle } from './deletion.ts';

const params = z.object({ id: z.string() });

export function addTrashRoutes(server: Server, db: Db): void {
  for (const name of ARTICLE_COLLECTIONS) {
    server.post(
      `/api/collections/${name}/:id/undelete`,
      { schema: { summary: 'Undo a deletion', tags: [name], params, response: { 200: article } } },
      async ({ params: { id } }) => (await undeleteArticle(db, name, id)) ?? noSuchDocument(name, id),
    );
  }

  server.get(
    '/api/trash',
    {
      schema: {
        summary: 'Deleted articles that are not yet purged',
        tags: INTERNAL,
        querystring: paging.extend({ deletedBefore: z.iso.datetime({ offset: true }).optional() }),
        response: { 200: pageOf(deletedArticle) },
      },
    },
    ({ query }) => listDeletedArticles(db, query),
  );

  server.delete(
    '/api/trash/:collection/:id',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'Purge a deleted article now',
        tags: INTERNAL,
        params: params.extend({ collection: z.enum(ARTICLE_COLLECTIONS) }),
      },
    },
    async ({ params: { collection, id } }, reply) => {
      if (!(await purgeArticle(db, collection, id))) {
        throw new Refusal(
          'not-found',
          'That article is not in the trash. It may have been restored or purged.',
        );
      }
      return reply.code(204).send();
    },
  );
}
