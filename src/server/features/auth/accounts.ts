import { z } from 'zod';
import type { Db } from '#server/platform/database/engine.ts';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Role } from '#shared/api/session.ts';
import { hashNewPassword } from './password-rules.ts';
import { endSessionsOf } from './session-store.ts';
import { forgetFailuresOf } from './sign-in-limit.ts';
import {
  activeAdmins,
  findUserByEmail,
  insertUser,
  storePasswordHash,
  type User,
  updateUser,
} from './user-store.ts';

/** Rules such as "there is always an admin" span accounts, so changes to them take turns. */
export function changeAccounts<Result>(db: Db, work: (trx: Db) => Promise<Result>): Promise<Result> {
  return exclusively(db, 'accounts', work);
}

export async function addUser(
  db: Db,
  account: { email: string; password: string; role: Role },
): Promise<User> {
  const { email, password, role } = account;
  if (!z.email().safeParse(email).success)
    throw new Refusal('invalid', `"${email}" is not an email address.`);
  const hash = await hashNewPassword(password);
  return changeAccounts(db, async (trx) => {
    if (await findUserByEmail(trx, email)) throw new Refusal('conflict', `${email} already has an account.`);
    const user = await insertUser(trx, email, role);
    await storePasswordHash(trx, user.id, hash);
    return user;
  });
}

export async function setPassword(db: Db, email: string, password: string): Promise<void> {
  const hash = await hashNewPassword(password);
  await changeAccounts(db, async (trx) => {
    const { id } = await requireUser(trx, email);
    await storePasswordHash(trx, id, hash);
    await endSessionsOf(trx, id);
    await forgetFailuresOf(trx, email);
  });
}

export async function setDisabled(db: Db, email: string, disabled: boolean): Promise<void> {
  await changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    await updateUser(trx, user.id, { disabled: Number(disabled) });
    if (!disabled) return;
    if (user.role === 'admin' && (await activeAdmins(trx)).length === 0) {
      throw new Refusal('conflict', `${email} is the last admin. Add another admin first.`);
    }
    await endSessionsOf(trx, user.id);
  });
}

async function requireUser(db: Db, email: string): Promise<User> {
  const user = await findUserByEmail(db, email);
  if (!user) throw new Refusal('not-found', `${email} has no account.`);
  return user;
}
