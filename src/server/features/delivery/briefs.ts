import { closePeriod } from '#server/platform/arrivals.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import { inBatches } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { DAY, MINUTE, timestamp } from '#server/platform/time.ts';
import type { Preferences } from '#shared/api/delivery.ts';
import { EMAIL } from './channels.ts';
import { type Contents, enqueue, OUTBOX_LOCK } from './outbox.ts';
import { listDueBriefs, mailRecipients, nextTime } from './preferences.ts';

/** An attempt that began longer ago than this is over. */
const ATTEMPT_MS = 5 * MINUTE;
const USERS_AT_ONCE = 20;

/** Each brief begins where the last one that was sent ended, so a missed morning loses nothing. */
export async function queueBriefs(platform: Platform, stopping?: AbortSignal): Promise<void> {
  const due = await listDueBriefs(platform.db, timestamp());
  if (due.length === 0) return;
  const to = await closePeriod(platform.db);
  for await (const userIds of inBatches(
    due.map(({ userId }) => userId),
    USERS_AT_ONCE,
    stopping,
  )) {
    await exclusively(platform.db, OUTBOX_LOCK, (trx) => queueBriefsOf(trx, platform, userIds, to));
  }
}

async function queueBriefsOf(trx: Db, platform: Platform, userIds: string[], to: string): Promise<void> {
  const recipients = new Set((await mailRecipients(trx, platform)).map(({ id }) => id));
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

async function stopRetrying(trx: Db, id: string): Promise<boolean> {
  const { numUpdatedRows } = await trx
    .updateTable('deliveries')
    .set({
      status: 'dropped',
      dueAt: null,
      outcome: 'It could not be sent in time. The next brief includes it.',
    })
    .where((row) => row.and({ id, status: 'waiting' }))
    .where((row) => row('attemptedAt', 'is', null).or('attemptedAt', '<', timestamp(-ATTEMPT_MS)))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}
