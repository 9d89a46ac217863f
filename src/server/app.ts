import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';
import { WATCH_COLLECTIONS } from '#shared/watchlist.ts';
import { addAdviceRoutes } from './features/advice/index.ts';
import { addAlertRoutes, alertCollection, alertOnTroubledSources } from './features/alerts/index.ts';
import { addArticleRoutes, articleCollection, purgeDeletedArticles } from './features/articles/index.ts';
import { addAttachmentRoutes, removeUnclaimedAttachments } from './features/attachments/index.ts';
import { addAuditRoutes, recordRequests } from './features/audit/index.ts';
import {
  installAuth,
  prepareFirstAdmin,
  removeExpiredSessions,
  usersCollection,
} from './features/auth/index.ts';
import { runDueBackup } from './features/backup/index.ts';
import { addBriefRoutes } from './features/briefs/index.ts';
import { addCollectionRoutes } from './features/collections/index.ts';
import {
  addSourceRoutes,
  createDefaultSources,
  expireOrphans,
  type NewSource,
  runDueSources,
} from './features/collector/index.ts';
import { addCountryRoutes } from './features/countries/index.ts';
import {
  addDeliveryRoutes,
  queueAnnouncements,
  queueBriefs,
  removeOldDeliveries,
  type Sender,
  sendDueDeliveries,
} from './features/delivery/index.ts';
import { fillDemo } from './features/demo/index.ts';
import { addExportRoutes } from './features/exports/index.ts';
import {
  addFeedRoutes,
  addStaffReportRoutes,
  endLapsedEvents,
  feedCollection,
} from './features/feeds/index.ts';
import { addMentionRoutes, rescanArticles } from './features/mentions/index.ts';
import { addPlaceRoutes } from './features/places/index.ts';
import { addPortalRoutes } from './features/portal/index.ts';
import { addSearchRoutes } from './features/search/index.ts';
import { addTokenRoutes } from './features/tokens/index.ts';
import { addWatchImportRoutes } from './features/watch-import/index.ts';
import { watchCollection } from './features/watchlist/index.ts';
import type { Config } from './platform/config/config.ts';
import { listen } from './platform/http/listen.ts';
import { limitCostlyRequests } from './platform/http/rate-limit.ts';
import { createServer } from './platform/http/server.ts';
import type { Route, Server } from './platform/http/server-type.ts';
import { serveWebApp } from './platform/http/web-app.ts';
import { closePlatform, openPlatform } from './platform/platform.ts';
import { type Job, startScheduler } from './platform/scheduler.ts';
import { HOUR, MINUTE, SECOND } from './platform/time.ts';
import { type Portal, withReactions } from './reactions.ts';

export interface App {
  platform: Portal;
  /** The address that it listens on. */
  localUrl: string;
  /** The address that people should open. */
  url: string;
  /** Null when there is an admin. */
  setUpUrl: string | null;
  routes: Route[];
  stop(): Promise<void>;
}

export async function startApp(config: Config, defaultSources?: readonly NewSource[]): Promise<App> {
  const platform = withReactions(await openPlatform(config));
  try {
    const setUpPath = await prepareFirstAdmin(platform);
    if (config.demo) await fillDemo(platform);
    await createDefaultSources(platform, defaultSources);

    const server = await createServer(config, platform.log);
    const sender: Sender = { ...platform, portalUrl: () => url };
    await addRoutes(server, platform, sender);
    const localUrl = await listen(server, config);
    const url = config.publicUrl ?? localUrl;
    const scheduler = startScheduler(jobs(platform, sender), platform.log);

    async function stop(): Promise<void> {
      await Promise.all([scheduler.stop(), server.close(), platform.outbound.close()]);
      await closePlatform(platform);
    }
    return {
      platform,
      routes: server.routeList,
      localUrl,
      url,
      setUpUrl: setUpPath && `${url}${setUpPath}`,
      stop,
    };
  } catch (error) {
    await closePlatform(platform);
    throw error;
  }
}

async function addRoutes(server: Server, platform: Portal, sender: Sender): Promise<void> {
  const { db } = platform;
  await installAuth(server, platform);
  limitCostlyRequests(server, db);
  recordRequests(server, db);
  addTokenRoutes(server, db);
  addAuditRoutes(server, db);
  addCollectionRoutes(server, [
    ...Object.values(ARTICLE_KINDS).map((kind) => articleCollection(platform, kind)),
    ...FEED_COLLECTIONS.map((name) => feedCollection(platform, name)),
    ...WATCH_COLLECTIONS.map((name) => watchCollection(platform, name)),
    alertCollection(db),
    usersCollection,
  ]);
  addArticleRoutes(server, platform);
  addAttachmentRoutes(server, db);
  addMentionRoutes(server, platform);
  addExportRoutes(server, platform);
  addFeedRoutes(server, db);
  addStaffReportRoutes(server, platform);
  addAlertRoutes(server, platform);
  addDeliveryRoutes(server, sender);
  addAdviceRoutes(server, db);
  addBriefRoutes(server, db);
  addCountryRoutes(server, db);
  addPlaceRoutes(server);
  addWatchImportRoutes(server, platform);
  addSearchRoutes(server, db);
  addSourceRoutes(server, platform);
  addPortalRoutes(server, platform);
  await serveWebApp(server, platform);
}

function jobs(platform: Portal, sender: Sender): Job[] {
  const { db } = platform;
  return [
    { name: 'collect', everyMs: 15 * SECOND, run: () => runDueSources(platform) },
    { name: 'end lapsed events', everyMs: MINUTE, run: () => endLapsedEvents(platform) },
    { name: 'expire items of deleted sources', everyMs: HOUR, run: () => expireOrphans(db) },
    { name: 'finish matching watches', everyMs: MINUTE, run: platform.onWatchesSaved },
    { name: 'alert on troubled sources', everyMs: 15 * SECOND, run: () => alertOnTroubledSources(db) },
    { name: 'queue announcements', everyMs: SECOND, run: () => queueAnnouncements(platform) },
    { name: 'queue briefs', everyMs: 15 * SECOND, run: () => queueBriefs(platform) },
    { name: 'send deliveries', everyMs: SECOND, run: () => sendDueDeliveries(sender) },
    { name: 'remove old deliveries', everyMs: HOUR, run: () => removeOldDeliveries(db) },
    { name: 'purge deleted articles', everyMs: 5 * SECOND, run: () => purgeDeletedArticles(db) },
    { name: 'rescan articles for actors', everyMs: 5 * SECOND, run: () => rescanArticles(db) },
    { name: 'remove unclaimed attachments', everyMs: HOUR, run: () => removeUnclaimedAttachments(db) },
    { name: 'back up', everyMs: MINUTE, run: () => runDueBackup(platform) },
    { name: 'remove expired sessions', everyMs: HOUR, run: () => removeExpiredSessions(db) },
  ];
}
