import { Cron } from 'croner';
import { type Db, exclusively, fromJson, overwrite, toJson } from '#server/platform/db.ts';
import { changesToApply, type Editable, recordEdit } from '#server/platform/edits/edits.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import { EVERY_ALERT, FILTER_LABELS } from '#shared/alert-filter.ts';
import type { PreferenceChanges, Preferences } from '#shared/api/delivery.ts';
import type { Role } from '#shared/api/session.ts';
import { EMAIL, requireChannel } from './channels.ts';
import { OUTBOX_LOCK, rescheduleDigest } from './outbox.ts';

const DEFAULTS: Preferences = {
  ...EVERY_ALERT,
  alerts: 'immediate',
  sectors: [],
  brief: false,
  hour: 7,
  timeZone: 'UTC',
};

export interface Recipient {
  id: string;
  email: string;
  role: Role;
  preferences: Preferences;
  /** False while the preferences are only the defaults. */
  chosen: boolean;
}

export const NOTIFICATIONS: Editable<Recipient> = {
  kind: 'notifications',
  area: 'account',
  noun: 'their notifications',
  words: {
    ...FILTER_LABELS,
    alerts: 'Alerts',
    sectors: 'Sectors',
    brief: 'Daily Brief',
    hour: 'Hour',
    timeZone: 'Time zone',
  },
  nameOf: () => '',
  valuesOf: ({ preferences }) => preferences,
};

/** Everyone whose account is enabled, or only the one with that id. */
export async function listRecipients(db: Db, id?: string): Promise<Recipient[]> {
  let users = db
    .selectFrom('users')
    .leftJoin('notification_preferences', 'userId', 'users.id')
    .select(['id', 'email', 'role', 'data'])
    .where('disabled', '=', 0);
  if (id) users = users.where('id', '=', id);
  return (await users.execute()).map(({ data, ...user }) => ({
    ...user,
    preferences: { ...DEFAULTS, ...fromJson<Partial<Preferences>>(data ?? '{}') },
    chosen: data !== null,
  }));
}

/** Whether email is set up, and not paused. */
export async function sendsMail(db: Db, { mail }: Platform): Promise<boolean> {
  return mail !== null && (await requireChannel(db, EMAIL)).enabled === 1;
}

export async function mailRecipients(trx: Db, platform: Platform): Promise<Recipient[]> {
  return (await sendsMail(trx, platform)) ? listRecipients(trx) : [];
}

export function savePreferences(db: Db, userId: string, sent: PreferenceChanges): Promise<void> {
  return exclusively(db, OUTBOX_LOCK, async (trx) => {
    const before = await requireRecipient(trx, userId);
    const preferences = {
      ...before.preferences,
      ...(await changesToApply(trx, NOTIFICATIONS, before, sent)),
    };
    const next = nextTime(preferences);
    const row = { ...(await briefSchedule(trx, before, preferences, next)), data: toJson(preferences) };
    await trx
      .insertInto('notification_preferences')
      .values({ userId, ...row })
      .onConflict(overwrite(['userId'], row))
      .execute();
    await rescheduleDigest(trx, userId, preferences.alerts === 'daily' ? next : timestamp());
    await recordEdit(trx, NOTIFICATIONS, before, { ...before, preferences });
  });
}

/** What a change of preferences does to when the next brief is due, and to where it begins. */
async function briefSchedule(
  trx: Db,
  { id, preferences: before }: Recipient,
  { brief, hour, timeZone }: Preferences,
  next: string,
): Promise<{ briefDueAt?: string | null; briefedAt?: string }> {
  if (!brief) return { briefDueAt: null };
  if (before.brief) return hour === before.hour && timeZone === before.timeZone ? {} : { briefDueAt: next };

  // A brief that was off for under two days goes on from the last mail. Otherwise the first one covers a day.
  const stored = trx.selectFrom('notification_preferences').select('briefedAt').where('userId', '=', id);
  const isRecent = await stored.where('briefedAt', '>=', timestamp(-2 * DAY)).executeTakeFirst();
  if (isRecent) return { briefDueAt: next };
  return {
    briefDueAt: next,
    briefedAt: new Date(Math.min(Date.now(), Date.parse(next) - DAY)).toISOString(),
  };
}

export async function requireRecipient(db: Db, userId: string): Promise<Recipient> {
  const [recipient] = await listRecipients(db, userId);
  if (!recipient) throw new Refusal('forbidden', 'The account is disabled.');
  return recipient;
}

export function listDueBriefs(
  db: Db,
  time: string,
): Promise<{ userId: string; briefedAt: string | null; briefDueAt: string; data: string }[]> {
  return db
    .selectFrom('notification_preferences')
    .select(['userId', 'briefedAt', 'briefDueAt', 'data'])
    .where('briefDueAt', '<=', time)
    .$narrowType<{ briefDueAt: string }>()
    .execute();
}

/** When the user's clock next shows the chosen hour. */
export function nextTime({ hour, timeZone }: Pick<Preferences, 'hour' | 'timeZone'>): string {
  const next = new Cron(`0 ${hour} * * *`, { timezone: timeZone }).nextRun(new Date());
  return next?.toISOString() ?? timestamp(DAY);
}
