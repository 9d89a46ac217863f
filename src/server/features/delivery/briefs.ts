import { readProductName } from '#server/platform/database/admin-settings.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson } from '#server/platform/database/json-column.ts';
import type { Platform } from '#server/platform/platform.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { Preferences } from '#shared/api/delivery.ts';
import { briefMail } from '../briefs/index.ts';
import { EMAIL } from './channels.ts';
import type { Audience } from './message.ts';
import { nextTime } from './next-time.ts';
import { type Contents, enqueue, OUTBOX_LOCK } from './outbox.ts';
import { listDueBriefs, mailRecipients, markBriefed, type Recipient } from './preferences.ts';

const LONGEST_BRIEF_MS = 7 * DAY;

/** Each brief begins where the last one ended, so mornings that the server missed arrive as one. */
export async function queueBriefs(platform: Platform): Promise<void> {
  if ((await listDueBriefs(platform.db)).length === 0) return;
  await exclusively(platform.db, OUTBOX_LOCK, async (trx) => {
    const recipients = new Set((await mailRecipients(trx, platform)).map(({ id }) => id));
    const to = timestamp();
    for (const { userId, briefedAt, data } of await listDueBriefs(trx)) {
      await markBriefed(trx, userId, to, nextTime(fromJson<Preferences>(data)));
      if (!recipients.has(userId)) continue;
      const lengthMs = briefedAt ? Date.parse(to) - Date.parse(briefedAt) : DAY;
      const from = new Date(Date.parse(to) - Math.min(lengthMs, LONGEST_BRIEF_MS)).toISOString();
      await enqueue(trx, { channelId: EMAIL, userId, topic: 'brief', contents: { period: { from, to } } });
    }
  });
}

export async function briefFor(
  { db, config }: Platform,
  _recipient: Recipient,
  period: NonNullable<Contents['period']>,
  audience: Audience,
): ReturnType<typeof briefMail> {
  return briefMail(db, { ...period, ...audience, productName: await readProductName(db, config) });
}
