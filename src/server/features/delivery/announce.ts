import { closePeriod } from '#server/platform/arrivals.ts';
import {
  changesRows,
  type Db,
  exclusively,
  fromJson,
  keepStored,
  pluck,
  type Span,
  spanOf,
} from '#server/platform/db.ts';
import { inBatches, inSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import { signedInReader, THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, MINUTE, SECOND, timestamp } from '#server/platform/time.ts';
import type { Preferences } from '#shared/api/delivery.ts';
import { takeAssigned, waitingSpan, withdrawalSpan } from '../alerts/index.ts';
import {
  articlesIn,
  readableArticles,
  readableHeads,
  readableWithTrash,
  takeUnannouncedNotices,
  unannouncedNoticeSpan,
} from '../articles/index.ts';
import { takeAdditions, unannouncedSharingSpan } from '../exchange/index.ts';
import { queueAlerts, queueCorrections } from './alerts/routing.ts';
import { EMAIL, listChannels } from './channels.ts';
import { addToDigest, type Contents, enqueue, OUTBOX_LOCK } from './outbox.ts';
import { listDueBriefs, mailRecipients, nextTime } from './preferences.ts';

const CALM_MS = 5 * SECOND;
const LONGEST_BURST_MS = MINUTE;
const ARTICLES_AT_ONCE = 50;
const SEQS_AT_ONCE = 1000;

/** Queues new alerts, corrections, assignments, articles, notices and indicators. A burst of one kind is one message for each reader. */
export async function queueAnnouncements(platform: Platform, stopping?: AbortSignal): Promise<void> {
  const { db } = platform;
  const kinds = [
    [await withdrawalSpan(db), queueCorrections],
    [await waitingSpan(db, 'unannouncedAt'), queueAlerts],
    [await waitingSpan(db, 'assignedAt'), queueAssignments],
    [await publicationSpan(db), queueArticles],
    [await unannouncedNoticeSpan(db), queueNotices],
    [await unannouncedSharingSpan(db), queueIndicators],
  ] as const;
  for await (const [burst, queue] of inSlices(kinds, stopping)) {
    if (isOver(burst)) await exclusively(db, OUTBOX_LOCK, (trx) => queue(trx, platform));
  }
}

function isOver(burst: Span | null): boolean {
  if (!burst) return false;
  return burst.last <= timestamp(-CALM_MS) || burst.first <= timestamp(-LONGEST_BURST_MS);
}

/** At once, whatever the assignee has chosen for alerts in general: a colleague is relying on them. */
async function queueAssignments(trx: Db, platform: Platform): Promise<void> {
  const alerts = await takeAssigned(trx);
  for (const { id: userId, email } of await mailRecipients(trx, platform)) {
    const alertIds = alerts.filter(({ assignee }) => assignee === email).map(({ id }) => id);
    if (alertIds.length === 0) continue;
    await enqueue(trx, { channelId: EMAIL, userId, topic: 'assignments', contents: { alertIds } });
  }
}

async function queueArticles(trx: Db, platform: Platform): Promise<void> {
  const publications = await takePublications(trx);
  for (const recipient of await mailRecipients(trx, platform)) {
    const { preferences } = recipient;
    const followed = publications.filter(({ tags }) => preferences.sectors.some((one) => tags.includes(one)));
    if (followed.length === 0) continue;
    // People see their own deliveries, so one must not be queued for an article that they can't read in the portal.
    const readable = readableHeads(trx, await signedInReader(trx, recipient)).select('seq');
    const articleSeqs: number[] = [];
    for await (const some of inBatches(followed, SEQS_AT_ONCE)) {
      const seqs = some.map(({ seq }) => seq);
      articleSeqs.push(...(await readable.where('seq', 'in', seqs).execute()).map(({ seq }) => seq));
    }
    if (articleSeqs.length === 0) continue;
    const [userId, contents] = [recipient.id, { articleSeqs }];
    if (preferences.alerts === 'daily') await addToDigest(trx, userId, contents, nextTime(preferences));
    else await enqueue(trx, { channelId: EMAIL, userId, topic: 'articles', contents });
  }
}

/** At once, as assignments are. */
async function queueNotices(trx: Db, platform: Platform): Promise<void> {
  const notices = await takeUnannouncedNotices(trx);
  for (const { id: userId } of await mailRecipients(trx, platform)) {
    const noticeIds = notices.filter((notice) => notice.userId === userId).map(({ id }) => id);
    if (noticeIds.length > 0)
      await enqueue(trx, { channelId: EMAIL, userId, topic: 'notices', contents: { noticeIds } });
  }
}

/** By mail they go at once to the writers, except those who have asked for no alerts. */
async function queueIndicators(trx: Db, platform: Platform): Promise<void> {
  const news = { topic: 'indicators', contents: { additions: await takeAdditions(trx) } } as const;
  if (Object.keys(news.contents.additions).length === 0) return;
  for (const { id: channelId, enabled, indicators } of await listChannels(trx)) {
    if (!enabled || !indicators) continue;
    if (channelId !== EMAIL) await enqueue(trx, { ...news, channelId });
    else {
      for (const { id: userId, role, preferences } of await mailRecipients(trx, platform))
        if (role !== 'reader' && preferences.alerts !== 'none')
          await enqueue(trx, { ...news, channelId, userId });
    }
  }
}

/** Marks an article's first publication, to be announced unless it is an old one that was just imported. */
export async function notePublication(trx: Db, { seq, article }: SavedArticle): Promise<void> {
  if (article.draft) return;
  // Only an import brings its own date.
  const isOld = article.updatedAt < timestamp(-DAY);
  await trx
    .insertInto('publications')
    .values({ articleSeq: seq, unannouncedAt: isOld ? null : timestamp() })
    .onConflict(keepStored)
    .execute();
}

function publicationSpan(db: Db): Promise<Span | null> {
  return spanOf(db.selectFrom('publications'), 'unannouncedAt');
}

/** An article that is a draft again is forgotten, so that it is announced when it is next published. */
async function takePublications(trx: Db): Promise<{ seq: number; tags: string[] }[]> {
  const taken = trx
    .updateTable('publications')
    .set({ unannouncedAt: null })
    .where('unannouncedAt', '>', '')
    .returning('articleSeq');
  const publications = [];
  for await (const seqs of inBatches(await pluck(taken), ARTICLES_AT_ONCE)) {
    const drafts = readableWithTrash(trx, THE_PORTAL).where('seq', 'in', seqs).where('draft', '=', 1);
    await trx.deleteFrom('publications').where('articleSeq', 'in', drafts.select('seq')).execute();
    const published = readableArticles(trx, THE_PORTAL).where('seq', 'in', seqs).where('draft', '=', 0);
    for (const { seq, article } of await articlesIn(published))
      publications.push({ seq, tags: article.tags });
  }
  return publications;
}

/** An attempt that began longer ago than this is over. */
const ATTEMPT_MS = 5 * MINUTE;
const USERS_AT_ONCE = 20;

/** Each brief begins where the last one that was sent ended, so a missed morning loses nothing. */
export async function queueBriefs(platform: Platform, stopping?: AbortSignal): Promise<void> {
  const due = await listDueBriefs(platform.db, timestamp());
  if (due.length === 0) return;
  const to = await closePeriod(platform.db);
  const everyId = due.map(({ userId }) => userId);
  for await (const userIds of inBatches(everyId, USERS_AT_ONCE, stopping)) {
    await exclusively(platform.db, OUTBOX_LOCK, (trx) => queueBriefsOf(trx, platform, userIds, to));
  }
}

async function queueBriefsOf(trx: Db, platform: Platform, userIds: string[], to: string): Promise<void> {
  const writers = (await mailRecipients(trx, platform)).filter(({ role }) => role !== 'reader');
  const recipients = new Set(writers.map(({ id }) => id));
  // Read again under the lock: another replica may have queued them.
  const due = (await listDueBriefs(trx, to)).filter(({ userId }) => userIds.includes(userId));
  for (const { userId, briefedAt, briefDueAt, data } of due) {
    // A last brief that ends in the future was sent under a wrong clock.
    const queuedUntil =
      briefedAt && briefedAt <= to ? briefedAt : new Date(Date.parse(briefDueAt) - DAY).toISOString();
    const { from, isUnderWay } = await takeBackUnsent(trx, userId, queuedUntil);
    const isQueued = !isUnderWay && recipients.has(userId);
    const nextDueAt = isUnderWay ? briefDueAt : nextTime(fromJson<Preferences>(data));
    await trx
      .updateTable('notification_preferences')
      .set({ briefedAt: isQueued ? to : from, briefDueAt: nextDueAt })
      .where('userId', '=', userId)
      .execute();
    if (isQueued)
      await enqueue(trx, { channelId: EMAIL, userId, topic: 'brief', contents: { period: { from, to } } });
  }
}

/**
 * Cancels the user's latest briefs that were never sent, and answers where the next must begin so as to cover them.
 * That is not yet known while one of them is being sent.
 */
async function takeBackUnsent(
  trx: Db,
  userId: string,
  queuedUntil: string,
): Promise<{ from: string; isUnderWay: boolean }> {
  const deliveries = await trx
    .selectFrom('deliveries')
    .select(['id', 'status', 'contents'])
    .where((row) => row.and({ userId, topic: 'brief' }))
    .orderBy('createdAt', 'desc')
    .execute();
  let from = queuedUntil;
  for (const { id, status, contents } of deliveries) {
    const { period } = fromJson<Contents>(contents);
    if (period?.to !== from) continue;
    if (status === 'sent') break;
    if (status === 'waiting' && !(await stopRetrying(trx, id))) return { from, isUnderWay: true };
    from = period.from;
  }
  return { from, isUnderWay: false };
}

function stopRetrying(trx: Db, id: string): Promise<boolean> {
  const idle = trx
    .updateTable('deliveries')
    .where((row) => row.and({ id, status: 'waiting' }))
    .where((row) => row('attemptedAt', 'is', null).or('attemptedAt', '<', timestamp(-ATTEMPT_MS)));
  const outcome = 'It could not be sent in time. The next brief includes it.';
  return changesRows(idle.set({ status: 'dropped', dueAt: null, outcome }));
}
