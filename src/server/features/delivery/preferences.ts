import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { fromJson, toJson } from '#server/platform/database/json-column.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Preferences } from '#shared/api/delivery.ts';
import type { Role } from '#shared/api/session.ts';
import { nextTime } from './next-time.ts';
import { OUTBOX_LOCK, rescheduleDigest } from './outbox.ts';

const DEFAULTS: Preferences = { alerts: 'immediate', sectors: [], brief: false, hour: 7, timeZone: 'UTC' };

export interface Recipient {
  id: string;
  email: string;
  role: Role;
  preferences: Preferences;
  chosen: boolean;
}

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

export function savePreferences(db: Db, userId: string, preferences: Preferences): Promise<void> {
  const next = nextTime(preferences);
  const brief = preferences.brief ? { briefDueAt: next } : { briefDueAt: null, briefedAt: null };
  const row = { ...brief, data: toJson(preferences) };
  return exclusively(db, OUTBOX_LOCK, async (trx) => {
    await trx
      .insertInto('notification_preferences')
      .values({ userId, ...row })
      .onConflict((conflict) => conflict.column('userId').doUpdateSet(row))
      .execute();
    await rescheduleDigest(trx, userId, preferences.alerts === 'daily' ? next : timestamp());
  });
}

export function listDueBriefs(db: Db): Promise<{ userId: string; briefedAt: string | null; data: string }[]> {
  return db
    .selectFrom('notification_preferences')
    .select(['userId', 'briefedAt', 'data'])
    .where('briefDueAt', '<=', timestamp())
    .execute();
}

export async function markBriefed(
  trx: Db,
  userId: string,
  briefedAt: string,
  briefDueAt: string,
): Promise<void> {
  await trx
    .updateTable('notification_preferences')
    .set({ briefedAt, briefDueAt })
    .where('userId', '=', userId)
    .execute();
}
