import type { Db } from '#server/platform/database/engine.ts';
import { randomId, randomSecret } from '#server/platform/ids.ts';
import { repeatInSlices } from '#server/platform/pacing.ts';
import { DAY, MINUTE, timestamp } from '#server/platform/time.ts';
import type { OpenSignIn } from '#shared/api/accounts.ts';
import type { Profile } from '#shared/api/session.ts';
import { closeLinks } from './links.ts';
import { mustEnrolUnder, policyIfUnenrolled } from './second-factor.ts';

/** A session that no open page has refreshed for this long has ended. */
const IDLE_LIFETIME_MS = DAY;
const ABSOLUTE_LIFETIME_MS = 7 * DAY;
const ENROLMENT_LIFETIME_MS = 15 * MINUTE;
const MAX_USER_AGENT_LENGTH = 500;

export interface SignIn {
  sessionId: string;
  signedInAt: Date;
  user: Profile;
  /** A second factor is required, and the user has none yet. */
  mustEnrol: boolean;
}

/** Checks no credential. Gives the token for the cookie. */
export async function openSession(trx: Db, userId: string, ipAddress: string, browser = ''): Promise<string> {
  const [token, now] = [randomSecret(), timestamp()];
  const times = { createdAt: now, updatedAt: now, expiresAt: timestamp(IDLE_LIFETIME_MS) };
  const userAgent = browser.slice(0, MAX_USER_AGENT_LENGTH);
  await trx
    .insertInto('sessions')
    .values({ id: randomId(), userId, token, ipAddress, userAgent, ...times })
    .execute();
  return token;
}

/** Read on every request, so that ending a session or changing a role holds at once on every replica. */
export async function findSignIn(db: Db, token: string): Promise<SignIn | null> {
  const row = await db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select([
      'sessions.id as sessionId',
      'sessions.createdAt',
      'users.id',
      'email',
      'name',
      'role',
      policyIfUnenrolled,
    ])
    .where('token', '=', token)
    .where('expiresAt', '>', timestamp())
    .where('disabled', '=', 0)
    .executeTakeFirst();
  if (!row) return null;
  const { sessionId, createdAt, policy, ...user } = row;
  return { sessionId, signedInAt: new Date(createdAt), user, mustEnrol: mustEnrolUnder(policy) };
}

export async function extendSession(db: Db, { sessionId, signedInAt }: SignIn): Promise<void> {
  const timeLeft = signedInAt.getTime() + ABSOLUTE_LIFETIME_MS - Date.now();
  await db
    .updateTable('sessions')
    .set({ expiresAt: timestamp(Math.min(IDLE_LIFETIME_MS, timeLeft)), updatedAt: timestamp() })
    .where('id', '=', sessionId)
    .execute();
}

export async function listSignIns(db: Db, { sessionId, user }: SignIn): Promise<OpenSignIn[]> {
  const sessions = await db
    .selectFrom('sessions')
    .select(['id', 'ipAddress', 'userAgent', 'createdAt as signedInAt', 'updatedAt as lastSeenAt'])
    .where('userId', '=', user.id)
    .where('expiresAt', '>', timestamp())
    .orderBy('createdAt', 'desc')
    .execute();
  const { default: Bowser } = await import('bowser');
  function describeBrowser(userAgent: string): string {
    const { browser, os } = Bowser.parse(userAgent);
    return [browser.name || userAgent, os.name].filter(Boolean).join(' on ');
  }
  return sessions.map(({ ipAddress, userAgent, ...session }) => ({
    ...session,
    current: session.id === sessionId,
    address: ipAddress ?? '',
    browser: userAgent ? describeBrowser(userAgent) : 'Unknown',
  }));
}

/** Returns false if the user has no such session. */
export async function endSession(trx: Db, userId: string, id: string): Promise<boolean> {
  const result = await trx
    .deleteFrom('sessions')
    .where('userId', '=', userId)
    .where('id', '=', id)
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}

/** Sign-ins that still wait for their second factor end too. */
export async function endSessionsOf(trx: Db, { id, email }: Profile, exceptId = ''): Promise<void> {
  await trx.deleteFrom('sessions').where('userId', '=', id).where('id', '!=', exceptId).execute();
  await closeLinks(trx, { email, purpose: 'second-factor' });
}

export function removeExpiredSessions(db: Db, stopping: AbortSignal): Promise<void> {
  const some = db.selectFrom('sessions').select('id').where('expiresAt', '<', timestamp()).limit(500);
  return repeatInSlices(async () => {
    const { numDeletedRows } = await db.deleteFrom('sessions').where('id', 'in', some).executeTakeFirst();
    return numDeletedRows > 0;
  }, stopping);
}

export async function offerSeed(db: Db, id: string, offeredSeed: string | null): Promise<void> {
  await db
    .updateTable('sessions')
    .set({ offeredSeed, offeredAt: timestamp() })
    .where('id', '=', id)
    .execute();
}

/** Undefined if no enrolment was begun recently, and null once it has been confirmed. */
export async function offeredSeedOf(db: Db, id: string): Promise<string | null | undefined> {
  const session = await db
    .selectFrom('sessions')
    .select('offeredSeed')
    .where('id', '=', id)
    .where('offeredAt', '>', timestamp(-ENROLMENT_LIFETIME_MS))
    .executeTakeFirst();
  return session?.offeredSeed;
}
