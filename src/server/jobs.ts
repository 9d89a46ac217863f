import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS, feedsOf, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { removeExpiredSessions } from './features/accounts/index.ts';
import { alertOnTroubledSources, alertSearchPass, raiseHeldAlerts } from './features/alerts/index.ts';
import {
  articleSearchPass,
  purgeDeletedArticles,
  removeUnclaimedAttachments,
} from './features/articles/index.ts';
import { collectJob, expireOrphans, finishExpiry, finishRenaming } from './features/collector/index.ts';
import {
  queueAnnouncements,
  queueBriefs,
  removeOldDeliveries,
  sendingJob,
} from './features/delivery/index.ts';
import { countriesPass, endLapsedEvents, feedSearchPass, wipeDeletedItems } from './features/feeds/index.ts';
import { mentionsPass, rescanJob } from './features/knowledge/index.ts';
import { runDueBackup } from './features/operations/index.ts';
import { watchKeysPass } from './features/watchlist/index.ts';
import { type Pass, passesJob } from './platform/passes.ts';
import type { Portal } from './platform/portal.ts';
import { agreeOnSecret } from './platform/replica-secret.ts';
import type { Job, KeyedJob } from './platform/scheduler.ts';
import { HOUR, MINUTE, SECOND } from './platform/time.ts';

export function jobs(platform: Portal): (Job | KeyedJob)[] {
  const { db } = platform;
  const passes: Pass[] = [
    watchKeysPass,
    ...[...feedsOf('event'), ...NEWS_COLLECTIONS].map((feed) => countriesPass(platform, feed)),
    ...ARTICLE_COLLECTIONS.map(articleSearchPass),
    ...ARTICLE_COLLECTIONS.map(mentionsPass),
    alertSearchPass,
    ...FEED_COLLECTIONS.map(feedSearchPass),
  ];
  return [
    collectJob(platform),
    { name: 'expire unlisted items', everyMs: 5 * SECOND, run: (stopping) => finishExpiry(db, stopping) },
    {
      name: 'finish renaming sources',
      everyMs: 5 * SECOND,
      run: (stopping) => finishRenaming(platform, stopping),
    },
    { name: 'end lapsed events', everyMs: MINUTE, run: (stopping) => endLapsedEvents(platform, stopping) },
    {
      name: 'expire items of deleted sources',
      everyMs: HOUR,
      run: (stopping) => expireOrphans(db, stopping),
    },
    { name: 'finish matching watches', everyMs: MINUTE, run: platform.onWatchesSaved },
    { name: 'alert on troubled sources', everyMs: 15 * SECOND, run: () => alertOnTroubledSources(db) },
    { name: 'raise held alerts', everyMs: MINUTE, run: () => raiseHeldAlerts(db) },
    {
      name: 'queue announcements',
      everyMs: SECOND,
      run: (stopping) => queueAnnouncements(platform, stopping),
    },
    { name: 'queue briefs', everyMs: 15 * SECOND, run: (stopping) => queueBriefs(platform, stopping) },
    sendingJob(platform),
    { name: 'remove old deliveries', everyMs: HOUR, run: (stopping) => removeOldDeliveries(db, stopping) },
    {
      name: 'purge deleted articles',
      everyMs: 5 * SECOND,
      run: (stopping) => purgeDeletedArticles(db, stopping),
    },
    // Retention deletes items all day, and each wipe rewrites the whole index.
    {
      name: 'wipe deleted items from the index',
      everyMs: HOUR,
      run: (stopping) => wipeDeletedItems(db, stopping),
    },
    rescanJob(db),
    {
      name: 'remove unclaimed attachments',
      everyMs: HOUR,
      run: (stopping) => removeUnclaimedAttachments(db, stopping),
    },
    { name: 'back up', everyMs: MINUTE, run: (stopping) => runDueBackup(platform, stopping) },
    {
      name: 'remove expired sessions',
      everyMs: HOUR,
      run: (stopping) => removeExpiredSessions(db, stopping),
    },
    { name: 'agree on the secret', everyMs: 5 * SECOND, run: () => agreeOnSecret(platform) },
    passesJob(platform, passes),
  ];
}
