import { createAlerting, withdrawAlertsOfWatch } from './features/alerts/index.ts';
import { noteArticleArrival } from './features/briefs/index.ts';
import { notePublication } from './features/delivery/index.ts';
import { scanSavedArticle } from './features/knowledge/index.ts';
import type { Platform } from './platform/platform.ts';
import type { Portal } from './platform/portal.ts';

/** Where a later feature follows an earlier one, which must not import it. The server and commands both use it. */
export function withReactions(platform: Platform): Portal {
  const alerting = createAlerting(platform.db);
  return {
    ...platform,
    onItemsExpected: alerting.prepare,
    onItemsStored: (trx, { collection, ids, isBacklog }) =>
      alerting.matchItems(trx, collection, ids, isBacklog),
    onItemDeleted: alerting.withdrawItem,
    onExploitedStored: (trx, cves, isFirst) => alerting.matchItems(trx, 'kev', cves, isFirst),
    onWatchDeleting: withdrawAlertsOfWatch,
    onWatchesSaved: alerting.matchHistory,
    async onArticleSaved(trx, saved) {
      if (!saved.hasSameText) await scanSavedArticle(platform.db, trx, saved);
      await notePublication(trx, saved);
      await noteArticleArrival(trx, saved);
    },
  };
}
