import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import { type Db, exclusively } from '#server/platform/db.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { AccountChanges } from '#shared/api/accounts.ts';
import { emailAddress, type Profile, type Role } from '#shared/api/session.ts';
import { closeLinks, openLinks } from './links.ts';
import { hashNewPassword } from './password-rules.ts';
import { deleteSecondFactor } from './second-factor.ts';
import { endSessionsOf } from './sessions.ts';
import { forgetFailuresOf } from './sign-in-limit.ts';
import { endTokensOf } from './tokens.ts';
import {
  activeAdmins,
  findUserByEmail,
  insertUser,
  isActiveAdmin,
  storePasswordHash,
  type User,
  updateUser,
} from './users.ts';

/** Rules such as "there is always an admin" span accounts, so changes to them take turns. */
export function changeAccounts<Result>(db: Db, work: (trx: Db) => Promise<Result>): Promise<Result> {
  return exclusively(db, 'accounts', work);
}

export async function addUser(
  db: Db,
  { email, password, role }: { email: string; password: string; role: Role },
  productName?: string,
): Promise<User> {
  checkEmail(email);
  const hash = await hashNewPassword(password, { email, productName });
  return changeAccounts(db, async (trx) => {
    await checkHasNoAccount(trx, email);
    const user = await insertUser(trx, { email, role });
    await storePasswordHash(trx, user.id, hash);
    await audit(trx, { area: 'admin', action: 'Added an account', target: `${user.email} as ${role}` });
    return user;
  });
}

/** The password may be the same as before, since a provisioning script sets the same one on each run. */
export async function setPassword({ db, config }: Platform, email: string, password: string): Promise<void> {
  const hash = await hashNewPassword(password, { email, productName: await readProductName(db, config) });
  await changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    await resetPassword(trx, user, hash);
    await audit(trx, { area: 'admin', action: 'Set a password', target: user.email });
  });
}

/** The second factor stays as it is. */
export async function resetPassword(trx: Db, user: Profile, hash: string): Promise<void> {
  await storePasswordHash(trx, user.id, hash);
  await closeLinks(trx, { email: user.email, purpose: 'password-reset' });
  await endSessionsOf(trx, user);
  await forgetFailuresOf(trx, user.email);
}

export function changeAccount(db: Db, email: string, { role, disabled }: AccountChanges): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    const target = user.email;
    if (role && role !== user.role) {
      await updateUser(trx, user.id, { role });
      await audit(trx, {
        area: 'admin',
        action: 'Changed a role',
        target: `${target}: ${user.role} → ${role}`,
      });
    }
    if (disabled !== undefined && disabled !== Boolean(user.disabled)) {
      await updateUser(trx, user.id, { disabled: Number(disabled) });
      await audit(trx, { area: 'admin', action: `${disabled ? 'Disabled' : 'Enabled'} an account`, target });
    }
    if (disabled) {
      await endSessionsOf(trx, user);
      await closeLinks(trx, { email: user.email, purpose: 'password-reset' });
      await endTokensOf(trx, user);
    }
    if (disabled || (role && role !== 'admin')) await voidLinksIssuedBy(trx, user);
    if (isActiveAdmin(user) && (await activeAdmins(trx)).length === 0) {
      throw new Refusal('conflict', `${email} is the last admin. Add another admin first.`);
    }
  });
}

/** The admin who issued a link may have been shown it, and could use it to get back in after losing the role. */
async function voidLinksIssuedBy(trx: Db, { email: issuedBy }: Profile): Promise<void> {
  for (const { purpose, email, role } of await openLinks(trx, { issuedBy })) {
    const [noun, whose] =
      purpose === 'invitation' ? ['an invitation', `${email} as ${role}`] : ['a password reset link', email];
    const target = `${whose}, from ${issuedBy}, who is no longer an active admin`;
    await audit(trx, { area: 'admin', action: `Voided ${noun}`, target });
  }
  await closeLinks(trx, { issuedBy });
}

export function setDisabled(db: Db, email: string, disabled: boolean): Promise<void> {
  return changeAccount(db, email, { disabled });
}

export function endSignIns(db: Db, email: string): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    await endSessionsOf(trx, user);
    await audit(trx, { area: 'admin', action: 'Ended all sign-ins', target: user.email });
  });
}

/** Whoever found the lost device may be signed in, so the sign-ins end too. */
export function resetSecondFactor(db: Db, email: string): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    await deleteSecondFactor(trx, user.id);
    await endSessionsOf(trx, user);
    await forgetFailuresOf(trx, email);
    await audit(trx, { area: 'admin', action: 'Reset a second factor', target: user.email });
  });
}

export async function requireUser(db: Db, email: string): Promise<User> {
  const user = await findUserByEmail(db, email);
  if (!user) throw new Refusal('not-found', `${email} has no account.`);
  return user;
}

export async function checkHasNoAccount(db: Db, email: string): Promise<void> {
  if (!(await findUserByEmail(db, email))) return;
  const problems = [{ field: 'email', message: 'has an account already.' }];
  throw new Refusal('conflict', `${email} already has an account.`, { problems });
}

export function checkEmail(email: string): void {
  if (!emailAddress.safeParse(email).success) {
    throw new Refusal('invalid', `"${email}" is not an email address.`);
  }
}
