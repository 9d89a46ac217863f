import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import type { Server } from '#server/platform/http/server-type.ts';
import { article } from '#shared/api/articles.ts';
import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { noSuchDocument } from '../collections/index.ts';
import { undeleteArticle } from './deletion.ts';

const params = z.object({ id: z.string() });

/** What articles offer beyond the routes of every collection. */
export function addArticleRoutes(server: Server, db: Db): void {
  for (const name of ARTICLE_COLLECTIONS) {
    server.post(
      `/api/collections/${name}/:id/undelete`,
      { schema: { summary: 'Undo a deletion', tags: [name], params, response: { 200: article } } },
      async ({ params: { id } }) => (await undeleteArticle(db, name, id)) ?? noSuchDocument(name, id),
    );
  }
}
