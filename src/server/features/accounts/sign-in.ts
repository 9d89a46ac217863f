import type { FastifyReply, FastifyRequest } from 'fastify';
import { audit } from '#server/platform/audit.ts';
import type { InTurn } from '#server/platform/pacing.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';
import type { Reauthentication } from '#shared/api/accounts.ts';
import type { Profile } from '#shared/api/session.ts';
import { signInOf } from './guard.ts';
import { createLink } from './links.ts';
import { isPasswordOf } from './passwords.ts';
import { hasSecondFactor, mustEnrolUnder, policyIfUnenrolled, spendCode } from './second-factor.ts';
import { cookieName, endSession, openSession, setSessionCookie, signInWithCookie } from './sessions.ts';
import { isLimited, recordWrongGuess } from './sign-in-limit.ts';
import type { TokenSync } from './token-sync.ts';
import { findUserById, passwordHashOf, updateUser } from './users.ts';

/** What the routes of this feature share. */
export interface Auth {
  platform: Platform;
  tokenSync: TokenSync;
  /** One account's attempts go in turn, or a burst of guesses would all pass the limit before the first had failed. */
  inTurn: InTurn;
}

interface Started {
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

/** For an account without a password, a sign-in this recent is enough. */
const FRESH_MS = 10 * MINUTE;

/** Asks for every factor that the account has, so that someone at an unattended browser can't change them. */
export async function reauthenticate(
  auth: Auth,
  request: FastifyRequest,
  { password = '', code = '' }: Reauthentication,
): Promise<void> {
  const { platform } = auth;
  const { user, signedInAt } = signInOf(request);
  if (await passwordHashOf(platform.db, user.id)) {
    await confirmPassword(auth, request, password, 'password');
  } else if (Date.now() - signedInAt.getTime() > FRESH_MS) {
    throw new Refusal('forbidden', 'Sign out and in again first, to confirm that it is you.');
  }
  if (await hasSecondFactor(platform.db, user.id)) {
    await confirm(auth, request, wrongCode('is not right, or has been used.'), () =>
      spendCode(platform, user.id, code),
    );
  }
}

export function wrongCode(reason: string): Refusal {
  return new Refusal('forbidden', `That code ${reason}`, { problems: [{ field: 'code', message: reason }] });
}

/** `field` is the password's name in the request. */
export function confirmPassword(
  auth: Auth,
  request: FastifyRequest,
  password: string,
  field: string,
): Promise<void> {
  const problems = [{ field, message: 'is not right.' }];
  return confirm(
    auth,
    request,
    new Refusal('forbidden', 'That is not your current password.', { problems }),
    () => isPasswordOf(auth.platform, signInOf(request).user.id, password),
  );
}

/** A guess here counts towards the same limit as one on the login page. */
function confirm(
  { platform: { db }, inTurn }: Auth,
  request: FastifyRequest,
  refusal: Refusal,
  check: () => Promise<unknown>,
): Promise<void> {
  const attempt = { email: signInOf(request).user.email, address: request.ip };
  return inTurn(attempt.email, async () => {
    if (await isLimited(db, attempt)) {
      throw new Refusal('too-many-requests', 'Too many unsuccessful attempts. Please try again later.');
    }
    if (await check()) return;
    const { email } = attempt;
    await recordWrongGuess(db, attempt, { action: 'Re-authentication failed', who: email, target: email });
    throw refusal;
  });
}
