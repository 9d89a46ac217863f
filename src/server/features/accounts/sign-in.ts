import type { FastifyReply } from 'fastify';
import { audit } from '#server/platform/audit.ts';
import type { InTurn } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Profile } from '#shared/api/session.ts';
import { cookieName, setSessionCookie, signInWithCookie } from './cookies.ts';
import { createLink } from './links.ts';
import { hasSecondFactor, mustEnrolUnder, policyIfUnenrolled } from './second-factor.ts';
import { endSession, openSession } from './sessions.ts';
import type { TokenSync } from './token-sync.ts';
import { findUserById, updateUser } from './users.ts';

/** What the routes of this feature share. */
export interface Auth {
  platform: Platform;
  tokenSync: TokenSync;
  /** One account's attempts go in turn, or a burst of guesses would all pass the limit before the first had failed. */
  inTurn: InTurn;
}

export interface Started {
  /** If so there is no session yet, and the browser belongs on `/login?step=second-factor`. */
  secondFactorNeeded: boolean;
  /** The answer to a sign-in request. */
  body: object;
}

/** For someone who has just proved who they are; `by` names the way for the audit record. Sets the cookies. */
export async function startSession(
  auth: Auth,
  reply: FastifyReply,
  { userId, by }: { userId: string; by: string },
): Promise<Started> {
  const { db, config } = auth.platform;
  const user = await findUserById(db, userId);
  if (!user || user.disabled) throw new Refusal('forbidden', 'This account has been disabled.');
  if (!(await hasSecondFactor(db, userId))) {
    return { secondFactorNeeded: false, body: await finishSignIn(auth, reply, { user, by }) };
  }
  const { token } = await createLink(db, { purpose: 'second-factor', email: user.email });
  reply.setCookie(cookieName(config, 'challenge'), token);
  await audit(db, { area: 'sign-in', action: 'Passed the first step', who: user.email, target: `by ${by}` });
  return { secondFactorNeeded: true, body: { secondFactorNeeded: true } };
}

/** Only for someone who has passed every factor that their account has. */
export async function finishSignIn(
  { platform, tokenSync }: Auth,
  reply: FastifyReply,
  { user, by }: { user: Profile; by: string },
): Promise<object> {
  const { request } = reply;
  const replaced = await signInWithCookie(platform, request);
  const { policy, ...account } = await platform.db
    .selectFrom('users')
    .select(['id', 'name', 'email', 'role', 'createdAt', 'updatedAt', policyIfUnenrolled])
    .where('id', '=', user.id)
    .executeTakeFirstOrThrow();
  const token = await platform.db.transaction().execute(async (trx) => {
    if (replaced) await endSession(trx, replaced.user.id, replaced.sessionId);
    await updateUser(trx, user.id, { lastSignInAt: timestamp() });
    await audit(trx, { area: 'sign-in', action: 'Signed in', who: user.email, target: `by ${by}` });
    return openSession(trx, user.id, request.ip, request.headers['user-agent']);
  });
  setSessionCookie(platform.config, reply, token);
  if (!mustEnrolUnder(policy)) tokenSync.send('POST', user);
  // The fields that never vary are part of the released API.
  return { redirect: false, token, user: { ...account, emailVerified: true, image: null, disabled: false } };
}
