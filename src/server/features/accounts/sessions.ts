import cookiePlugin from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Config } from '#server/platform/config/config.ts';
import { changesRows, type Db, pluck, prepared } from '#server/platform/db.ts';
import type { Server } from '#server/platform/http/route.ts';
import { randomId, randomSecret } from '#server/platform/ids.ts';
import { repeatInSlices } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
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

const openSessions = prepared((db, token: string, now: string) =>
  db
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
    .where('expiresAt', '>', now)
    .where('disabled', '=', 0),
);

/** Read on every request, so that ending a session or changing a role holds at once on every replica. */
async function findSignIn(db: Db, token: string): Promise<SignIn | null> {
  const [row] = await openSessions(db, token, timestamp());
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
export function endSession(trx: Db, userId: string, id: string): Promise<boolean> {
  return changesRows(trx.deleteFrom('sessions').where('userId', '=', userId).where('id', '=', id));
}

/** Sign-ins that still wait for their second factor end too. */
export async function endSessionsOf(trx: Db, { id, email }: Profile, exceptId = ''): Promise<void> {
  await trx.deleteFrom('sessions').where('userId', '=', id).where('id', '!=', exceptId).execute();
  await closeLinks(trx, { email, purpose: 'second-factor' });
}

export function removeExpiredSessions(db: Db, stopping: AbortSignal): Promise<void> {
  const some = db.selectFrom('sessions').select('id').where('expiresAt', '<', timestamp()).limit(500);
  return repeatInSlices(() => changesRows(db.deleteFrom('sessions').where('id', 'in', some)), stopping);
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
  const recent = db.selectFrom('sessions').where('offeredAt', '>', timestamp(-ENROLMENT_LIFETIME_MS));
  return (await pluck(recent.select('offeredSeed').where('id', '=', id)))[0];
}

/** `challenge` says whose second factor is awaited, and `sso` holds a single sign-on that is under way. */
export function cookieName(config: Config, name: 'session_token' | 'challenge' | 'sso'): string {
  return `${isSecure(config) ? '__Host-' : ''}watchfloor.${name}`;
}

function isSecure({ publicUrl }: Config): boolean {
  return publicUrl?.startsWith('https:') ?? false;
}

export async function acceptCookies(server: Server, { config, secret }: Platform): Promise<void> {
  // The plugin sets every cookie with these. Lax, since an identity provider sends the browser back from another site.
  const parseOptions = { httpOnly: true, sameSite: 'lax', path: '/', secure: isSecure(config) } as const;
  await server.register(cookiePlugin, { secret: secret(), parseOptions });
}

/** It has no expiry, so the browser drops it on closing. It is signed, so a copy of the database opens no session. */
export function setSessionCookie(config: Config, reply: FastifyReply, token: string): void {
  reply.setCookie(cookieName(config, 'session_token'), token, { signed: true });
}

export async function signInWithCookie(
  { config, db }: Platform,
  request: FastifyRequest,
): Promise<SignIn | null> {
  const cookie = request.cookies[cookieName(config, 'session_token')] ?? '';
  // Release 0.1.0 ended the same signature with base64's padding.
  const { value: token } = request.unsignCookie(cookie.replace(/=$/, ''));
  return token ? findSignIn(db, token) : null;
}
