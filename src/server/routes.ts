import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { installAuth, usersCollection } from './features/accounts/index.ts';
import { addAlertRoutes, addFlawRoutes, alertCollection, CATALOGUES } from './features/alerts/index.ts';
import { addArticleRoutes, addAttachmentRoutes, articleCollection } from './features/articles/index.ts';
import { addAskRoutes, addMcpRoutes } from './features/ask/index.ts';
import {
  addBriefRoutes,
  addDeskRoutes,
  addEntityRoutes,
  addIssueRoutes,
  addSendingRoutes,
} from './features/briefs/index.ts';
import { addSourceRoutes } from './features/collector/index.ts';
import { addDeliveryRoutes, addIssueMailRoutes } from './features/delivery/index.ts';
import {
  addExportRoutes,
  addIntakeRoutes,
  addSharedFeedRoutes,
  addSharingRoutes,
  withTicks,
} from './features/exchange/index.ts';
import {
  addAdviceRoutes,
  addFeedRoutes,
  addStaffReportRoutes,
  feedCollection,
} from './features/feeds/index.ts';
import { addMentionRoutes } from './features/knowledge/index.ts';
import {
  addAuditRoutes,
  addMetrics,
  addMovingInRoutes,
  addPortalRoutes,
  addSettingsRoutes,
  recordRequests,
} from './features/operations/index.ts';
import { addSearchRoutes } from './features/search/index.ts';
import { addWatchImportRoutes, watchCollection } from './features/watchlist/index.ts';
import { addCollectionRoutes } from './platform/documents/routes.ts';
import { limitCostlyRequests } from './platform/http/rate-limit.ts';
import type { Server } from './platform/http/route.ts';
import { serveWebApp } from './platform/http/web-app.ts';
import { addPlaceRoutes } from './platform/places/routes.ts';
import type { Portal } from './platform/portal.ts';

export async function addRoutes(server: Server, platform: Portal): Promise<void> {
  const { db } = platform;
  await installAuth(server, platform);
  limitCostlyRequests(server, db);
  recordRequests(server);
  addMetrics(server, db);
  addAuditRoutes(server, db);
  addCollectionRoutes(server, [
    ...Object.values(ARTICLE_KINDS).map((kind) => articleCollection(platform, kind)),
    ...FEED_COLLECTIONS.map((name) => feedCollection(platform, name)),
    ...WATCH_COLLECTIONS.map((name) => watchCollection(platform, name, CATALOGUES[name])),
    alertCollection(db),
    usersCollection,
  ]);
  addArticleRoutes(server, platform);
  addAttachmentRoutes(server, db);
  addMentionRoutes(server, platform, withTicks);
  addSharingRoutes(server, platform);
  addExportRoutes(server, platform);
  addSharedFeedRoutes(server, platform);
  addIntakeRoutes(server, platform);
  addFeedRoutes(server, db);
  addStaffReportRoutes(server, platform);
  addAlertRoutes(server, platform);
  addFlawRoutes(server, db);
  addDeliveryRoutes(server, platform);
  addAdviceRoutes(server, db);
  addBriefRoutes(server, db);
  addIssueRoutes(server, platform);
  addSendingRoutes(server, platform);
  addIssueMailRoutes(server, platform);
  addDeskRoutes(server, platform);
  addEntityRoutes(server, platform);
  addPlaceRoutes(server);
  addWatchImportRoutes(server, platform, CATALOGUES);
  addMovingInRoutes(server, platform);
  addSearchRoutes(server, db);
  addAskRoutes(server, platform);
  addMcpRoutes(server, platform);
  addSourceRoutes(server, platform);
  addPortalRoutes(server, platform);
  addSettingsRoutes(server, platform);
  await serveWebApp(server, platform);
}
