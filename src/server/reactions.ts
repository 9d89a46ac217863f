import {
  countWithoutEntry,
  createAlerting,
  productsWithEntry,
  withdrawAlertsOfWatch,
} from './features/alerts/index.ts';
import type { Articles } from './features/articles/index.ts';
import { claimAttachments } from './features/articles/index.ts';
import { noteArticleArrival } from './features/briefs/index.ts';
import type { Collector } from './features/collector/index.ts';
import { notePublication } from './features/delivery/index.ts';
import { scanAhead, scanSavedArticle } from './features/knowledge/index.ts';
import type { Watchlist } from './features/watchlist/index.ts';
import type { Platform } from './platform/platform.ts';

export type Portal = Collector & Articles & Watchlist;

/** Where a later feature follows an earlier one, which must not import it. The server and commands both use it. */
export function withReactions(platform: Platform): Portal {
  const alerting = createAlerting(platform.db);
  return {
    ...platform,
    onItemsStored(trx, { collection, items, isBacklog }) {
      const ids = items.map(({ item }) => item.id);
      return alerting.matchItems(trx, collection, ids, isBacklog);
    },
    onItemDeleted: alerting.withdrawItem,
    onExploitedStored: (trx, cves, isFirst) => alerting.matchItems(trx, 'kev', cves, isFirst),
    onWatchDeleting: withdrawAlertsOfWatch,
    productsWithEntry,
    countWithoutEntry,
    onWatchesSaved: alerting.matchHistory,
    onArticleExpected: (collection, article) => scanAhead(platform.db, collection, article),
    async onArticleSaved(trx, saved) {
      await claimAttachments(trx, saved);
      await scanSavedArticle(platform.db, trx, saved);
      await notePublication(trx, saved);
      await noteArticleArrival(trx, saved);
    },
  };
}
