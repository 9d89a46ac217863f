import type { Server } from '#server/platform/http/server-type.ts';
import type { Portal } from '#server/platform/portal.ts';
import { hideArticlesAboveCeiling } from './ceiling.ts';
import { addRevisionRoutes } from './revision-routes.ts';
import { addTrashRoutes } from './trash-routes.ts';
import { addUnsavedTextRoutes } from './unsaved-text-routes.ts';

/** What articles offer beyond the routes of every collection. */
export function addArticleRoutes(server: Server, articles: Portal): void {
  hideArticlesAboveCeiling(server, articles.db);
  addRevisionRoutes(server, articles);
  addTrashRoutes(server, articles.db);
  addUnsavedTextRoutes(server, articles.db);
}
