import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { OwnAccount, PasswordChange } from '#shared/api/accounts.ts';
import { changeAccounts } from './accounts.ts';
import { voidLinks } from './link-store.ts';
import { hashNewPassword } from './password-rules.ts';
import {
  countRecoveryCodes,
  encryptedSeedOf,
  signInPolicySetting,
  stateOfSeed,
} from './second-factor-store.ts';
import { endSession, endSessionsOf, type SignIn } from './session-store.ts';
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
  { db, config }: Platform,
  { user, sessionId }: SignIn,
  { newPassword, endOtherSignIns }: PasswordChange,
): Promise<void> {
  const { email } = user;
  const hash = await hashNewPassword(newPassword, { email, productName: await readProductName(db, config) });
  await changeAccounts(db, async (trx) => {
    await storePasswordHash(trx, user.id, hash);
    await voidLinks(trx, email, 'password-reset');
    await voidLinks(trx, email, 'second-factor');
    if (endOtherSignIns) await endSessionsOf(trx, user, sessionId);
    await audit(trx, { area: 'account', action: 'Changed the password', target: email });
  });
}

export function endOwnOtherSignIns(db: Db, { user, sessionId }: SignIn): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await endSessionsOf(trx, user, sessionId);
    await audit(trx, { area: 'account', action: 'Ended the other sign-ins', target: user.email });
  });
}

export function endOwnSignIn(db: Db, { user }: SignIn, id: string): Promise<void> {
  return db.transaction().execute(async (trx) => {
    if (!(await endSession(trx, user.id, id)))
      throw new Refusal('not-found', 'That sign-in has already ended.');
    await audit(trx, { area: 'account', action: 'Ended a sign-in', target: user.email });
  });
}
