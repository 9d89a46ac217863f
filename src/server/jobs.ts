import { ARTICLE_COLLECTIONS } from '#shared/articles/kinds.ts';
import { FEED_COLLECTIONS, feedsOf, NEWS_COLLECTIONS } from '#shared/feeds/kinds.ts';
import { removeExpiredSessions } from './features/accounts/index.ts';
import {
  alertOnTroubledSources,
  alertSearchPass,
  endFinishedVisits,
  incidentsPass,
  raiseHeldAlerts,
  reportsAlertedOn,
} from './features/alerts/index.ts';
import {
  articleSearchPass,
  compactArticleIndex,
  purgeDeletedArticles,
  removeUnclaimedAttachments,
} from './features/articles/index.ts';
import {
  collectJob,
  expireOrphans,
  expireReports,
  finishExpiry,
  finishRenaming,
} from './features/collector/index.ts';
import {
  queueAnnouncements,
  queueBriefs,
  queueEscalations,
  queueIssues,
  removeOldDeliveries,
  sendingJob,
} from './features/delivery/index.ts';
import { sharingJobs } from './features/exchange/index.ts';
import { countriesPass, endLapsedEvents, feedSearchPass, wipeDeletedItems } from './features/feeds/index.ts';
import { indexJobs, mendStories, storiesPass } from './features/knowledge/index.ts';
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
    incidentsPass,
    watchKeysPass,
    ...[...feedsOf('event'), ...NEWS_COLLECTIONS].map((feed) => countriesPass(platform, feed)),
    ...ARTICLE_COLLECTIONS.map(articleSearchPass),
    alertSearchPass,
    ...FEED_COLLECTIONS.map(feedSearchPass),
  ];
  const stories = NEWS_COLLECTIONS.map((feed) => storiesPass(platform, feed));
  return [
    collectJob(platform),
    every(5 * SECOND, 'expire unlisted items', (stopping) => finishExpiry(db, stopping)),
    every(5 * SECOND, 'finish renaming sources', (stopping) => finishRenaming(platform, stopping)),
    every(MINUTE, 'end lapsed events', (stopping) => endLapsedEvents(platform, stopping)),
    every(HOUR, 'expire items of deleted sources', (stopping) => expireOrphans(db, stopping)),
    every(HOUR, "expire partners' reports", (stopping) => expireReports(db, reportsAlertedOn, stopping)),
    every(MINUTE, 'finish matching watches', platform.onWatchesSaved),
    every(15 * SECOND, 'alert on troubled sources', () => alertOnTroubledSources(db)),
    every(MINUTE, 'raise held alerts', () => raiseHeldAlerts(db)),
    every(HOUR, 'end the warnings of finished visits', () => endFinishedVisits(db)),
    every(SECOND, 'queue announcements', (stopping) => queueAnnouncements(platform, stopping)),
    every(15 * SECOND, 'queue briefs', (stopping) => queueBriefs(platform, stopping)),
    every(5 * SECOND, 'queue issues of the brief', () => queueIssues(platform)),
    every(5 * SECOND, 'escalate incidents', () => queueEscalations(platform)),
    sendingJob(platform),
    every(HOUR, 'remove old deliveries', (stopping) => removeOldDeliveries(db, stopping)),
    every(5 * SECOND, 'purge deleted articles', (stopping) => purgeDeletedArticles(db, stopping)),
    // Retention deletes items all day, and each wipe rewrites the whole index.
    every(HOUR, 'wipe deleted items from the index', (stopping) => wipeDeletedItems(db, stopping)),
    every(HOUR, "compact the articles' index", (stopping) => compactArticleIndex(db, stopping)),
    ...indexJobs(platform),
    ...sharingJobs(platform),
    every(5 * SECOND, 'mend stories', (stopping) => mendStories(db, stopping)),
    { ...passesJob(platform, stories), name: 'group stored items' },
    every(HOUR, 'remove unclaimed attachments', (stopping) => removeUnclaimedAttachments(db, stopping)),
    every(MINUTE, 'back up', (stopping) => runDueBackup(platform, stopping)),
    every(HOUR, 'remove expired sessions', (stopping) => removeExpiredSessions(db, stopping)),
    every(5 * SECOND, 'agree on the secret', () => agreeOnSecret(platform)),
    passesJob(platform, passes),
  ];
}

function every(everyMs: number, name: string, run: Job['run']): Job {
  return { name, everyMs, run };
}
