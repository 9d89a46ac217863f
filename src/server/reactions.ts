import { INTAKE } from '#shared/reports.ts';
import {
  alertOnTripsTo,
  createAlerting,
  regroupAlerts,
  withdrawAlertsOfWatch,
} from './features/alerts/index.ts';
import { forgetArticleWording, noteArticleArrival } from './features/briefs/index.ts';
import { notePublication } from './features/delivery/index.ts';
import { followArticle, followDeletion, followReport } from './features/exchange/index.ts';
import {
  formStories,
  indexArticle,
  indexExploited,
  indexItems,
  indexReport,
  indexWatches,
} from './features/knowledge/index.ts';
import type { Platform } from './platform/platform.ts';
import type { Portal } from './platform/portal.ts';

/** Where a later feature follows an earlier one, which must not import it. The server and commands both use it. */
export function withReactions(platform: Platform): Portal {
  const { db } = platform;
  const alerting = createAlerting(db);
  const portal: Portal = {
    ...platform,
    onItemsExpected: alerting.prepare,
    async onItemsStored(trx, { collection, ids, isBacklog }) {
      await indexItems(db, trx, collection, ids);
      const moved = await formStories(trx, collection, ids);
      await alerting.matchItems(trx, collection, ids, isBacklog);
      await regroupAlerts(trx, moved);
    },
    onAdviceStored: (countries) => alertOnTripsTo(db, countries),
    onStoriesChanged: regroupAlerts,
    onItemDeleted: alerting.withdrawItem,
    async onExploitedStored(trx, cves, isFirst) {
      await indexExploited(db, trx, cves);
      await alerting.matchItems(trx, 'kev', cves, isFirst);
    },
    async onReportChanged(trx, id, isBacklog) {
      await indexReport(db, trx, id);
      await followReport(portal, trx, id);
      await alerting.matchItems(trx, INTAKE, [id], isBacklog);
    },
    onWatchDeleting: withdrawAlertsOfWatch,
    async onWatchesSaved(stopping) {
      await alerting.matchHistory(stopping);
      await indexWatches(db, stopping);
    },
    watchesNamedIn: alerting.watchesNamedIn,
    async onArticleDeleted(trx, saved) {
      await followDeletion(trx, saved);
      await forgetArticleWording(trx, saved);
    },
    async onArticleSaved(trx, saved) {
      await indexArticle(db, trx, saved);
      await notePublication(trx, saved);
      await noteArticleArrival(trx, saved);
      await followArticle(db, trx, saved);
      if (saved.article.readers?.length) await forgetArticleWording(trx, saved);
    },
  };
  return portal;
}
