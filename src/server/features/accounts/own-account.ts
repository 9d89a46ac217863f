import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { OwnAccount, PasswordChange } from '#shared/api/accounts.ts';
import { changeAccounts } from './accounts.ts';
import { closeLinks } from './link-store.ts';
import { hashPasswordFor } from './password-rules.ts';
import {
  countRecoveryCodes,
  encryptedSeedOf,
  signInPolicySetting,
  stateOfSeed,
} from './second-factor-store.ts';
import { endSession, endSessionsOf, listSignIns, type SignIn } from './session-store.ts';
import { passwordHashOf, storePasswordHash } from './user-store.ts';

export async function describeOwnAccount({ db, secret }: Platform, { user }: SignIn): Promise<OwnAccount> {
  return {
    hasPassword: Boolean(await passwordHashOf(db, user.id)),
    secondFactor: stateOfSeed(secret(), await encryptedSeedOf(db, user.id)),
    secondFactorRequired: (await signInPolicySetting.read(db)).requireSecondFactor,
    recoveryCodesLeft: await countRecoveryCodes(db, user.id),
  };
}

/** The caller has confirmed the current one. */
export async function changeOwnPassword(
  platform: Platform,
  { user, sessionId }: SignIn,
  { newPassword, endOtherSignIns }: PasswordChange,
): Promise<void> {
  const { email } = user;
  const hash = await hashPasswordFor(platform, email, newPassword, 'newPassword');
  await changeAccounts(platform.db, async (trx) => {
    await storePasswordHash(trx, user.id, hash);
    await closeLinks(trx, { email, purpose: 'password-reset' });
    await closeLinks(trx, { email, purpose: 'second-factor' });
    if (endOtherSignIns) await endSessionsOf(trx, user, sessionId);
    const target = endOtherSignIns ? `${email}, ending the other sign-ins` : email;
    await audit(trx, { area: 'account', action: 'Changed the password', target });
  });
}

export function endOwnOtherSignIns(db: Db, { user, sessionId }: SignIn): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await endSessionsOf(trx, user, sessionId);
    await audit(trx, { area: 'account', action: 'Ended the other sign-ins', target: user.email });
  });
}

export function endOwnSignIn(db: Db, signIn: SignIn, id: string): Promise<void> {
  return db.transaction().execute(async (trx) => {
    const { user } = signIn;
    const ended = (await listSignIns(trx, signIn)).find((open) => open.id === id);
    if (!ended || !(await endSession(trx, user.id, id))) {
      throw new Refusal('not-found', 'That sign-in has already ended.');
    }
    const target = `${user.email}, in ${ended.browser} at ${ended.address}`;
    await audit(trx, { area: 'account', action: 'Ended a sign-in', target });
  });
}
