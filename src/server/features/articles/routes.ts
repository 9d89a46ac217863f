import type { Server } from '#server/platform/http/server-type.ts';
import { hideArticlesAboveCeiling } from './ceiling.ts';
import { addRevisionRoutes } from './revision-routes.ts';
import type { Articles } from './store.ts';
import { addTrashRoutes } from './trash-routes.ts';
import { addUnsavedTextRoutes } from './unsaved-text-routes.ts';

/** What articles offer beyond the routes of every collection. */
export function addArticleRoutes(server: Server, articles: Articles): void {
  hideArticlesAboveCeiling(server, articles.db);
  addRevisionRoutes(server, articles);
  addTrashRoutes(server, articles.db);
  addUnsavedTextRoutes(server, articles.db);
}
