import type { Db } from '#server/platform/database/engine.ts';
import { DAY, timestamp } from '#server/platform/time.ts';

/** A session that no open page has refreshed for this long has ended. It is better-auth's figure at sign-in too. */
const IDLE_LIFETIME_MS = DAY;

export async function extendSession(db: Db, id: string): Promise<void> {
  await db
    .updateTable('sessions')
    .set({ expiresAt: timestamp(IDLE_LIFETIME_MS), updatedAt: timestamp() })
    .where('id', '=', id)
    .execute();
}

export async function endSessionsOf(trx: Db, userId: string): Promise<void> {
  await trx.deleteFrom('sessions').where('userId', '=', userId).execute();
}

export async function removeExpiredSessions(db: Db): Promise<void> {
  await db.deleteFrom('sessions').where('expiresAt', '<', timestamp()).execute();
}
