import type { FastifyRequest } from 'fastify';
import { Refusal } from '#server/platform/refusal.ts';
import { MINUTE } from '#server/platform/time.ts';
import type { Reauthentication } from '#shared/api/accounts.ts';
import { signInOf } from './guard.ts';
import { isPasswordOf } from './passwords.ts';
import { hasSecondFactor, spendCode } from './second-factor.ts';
import type { Auth } from './sign-in.ts';
import { isLimited, recordWrongGuess } from './sign-in-limit.ts';
import { passwordHashOf } from './users.ts';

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
