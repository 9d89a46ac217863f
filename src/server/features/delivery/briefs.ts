import { closePeriod } from '#server/platform/arrivals.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/rows.ts';
import type { Platform } from '#server/platform/platform.ts';
import { DAY, MINUTE, timestamp } from '#server/platform/time.ts';
import type { Preferences } from '#shared/api/delivery.ts';
import type { Span } from '#shared/briefs.ts';
import { briefMail } from '../briefs/index.ts';
import { EMAIL } from './channels.ts';
import type { Audience } from './message.ts';
import { type Contents, enqueue, OUTBOX_LOCK } from './outbox.ts';
import { listDueBriefs, mailRecipients, markBriefed, nextTime, type Recipient } from './preferences.ts';

/** An attempt that began longer ago than this is over. */
const ATTEMPT_MS = 5 * MINUTE;

/** Each brief begins where the last one that was sent ended, so whatever kept a morning's mail away loses nothing. */
export async function queueBriefs(platform: Platform): Promise<void> {
  if ((await listDueBriefs(platform.db, timestamp())).length === 0) return;
  const to = await closePeriod(platform.db);
  await exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    const recipients = new Set((await mailRecipients(trx, platform)).map(({ id }) => id));
    for (const { userId, briefedAt, briefDueAt, data } of await listDueBriefs(trx, to)) {
      // A last brief that ends in the future was sent under a wrong clock.
      const queuedUntil =
        briefedAt && briefedAt <= to ? briefedAt : new Date(Date.parse(briefDueAt) - DAY).toISOString();
      const { from, isUnderWay } = await takeBackUnsent(trx, userId, queuedUntil);
      const isQueued = !isUnderWay && recipients.has(userId);
      const nextDueAt = isUnderWay ? briefDueAt : nextTime(fromJson<Preferences>(data));
      await markBriefed(trx, userId, isQueued ? to : from, nextDueAt);
      if (isQueued)
        await enqueue(trx, { channelId: EMAIL, userId, topic: 'brief', contents: { period: { from, to } } });
    }
  });
}

/**
 * Goes back over the user's latest briefs for as long as they were not sent, and answers where the next must begin.
 * If one is being sent at this moment, that can't be known yet.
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

export async function briefFor(
  { db, config }: Platform,
  { role, preferences: { timeZone } }: Recipient,
  span: Span,
  audience: Audience,
): ReturnType<typeof briefMail> {
  return briefMail(db, {
    ...span,
    ...audience,
    role,
    timeZone,
    productName: await readProductName(db, config),
  });
}
