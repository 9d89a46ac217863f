import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Role } from '#shared/api/session.ts';
import { checkEmail } from './accounts.ts';
import { FIREBASE_HASH_PREFIX } from './firebase-password.ts';
import {
  findUserByEmail,
  findUserById,
  insertUser,
  passwordHashOf,
  replacePasswordHash,
  storePasswordHash,
  updateUser,
} from './user-store.ts';

export interface ImportedAccount {
  id: string;
  email: string;
  name?: string | null | undefined;
  role: Role;
  disabled: boolean;
  /** Stored as it is, so the rules for new passwords can't apply. */
  passwordHash?: string | null | undefined;
}

/** Answers false, and changes nothing, if the id or the email has an account already. */
export async function importAccount(trx: Db, account: ImportedAccount): Promise<boolean> {
  const { id, email, name, role, disabled, passwordHash } = account;
  checkEmail(email);
  if ((await findUserById(trx, id)) || (await findUserByEmail(trx, email))) return false;
  const user = await insertUser(trx, { id, email, role, disabled: Number(disabled), ...(name && { name }) });
  if (passwordHash) await storePasswordHash(trx, id, passwordHash);
  await audit(trx, { area: 'import', action: 'Imported an account', target: `${user.email} as ${role}` });
  return true;
}

/** Wrong parameters only show at sign-in, so importing again replaces a password that has never been used here. */
export async function correctImportedPassword(
  trx: Db,
  { id, passwordHash }: ImportedAccount,
  dryRun: boolean,
): Promise<boolean> {
  const stored = await passwordHashOf(trx, id);
  if (!passwordHash || stored === passwordHash || !stored?.startsWith(FIREBASE_HASH_PREFIX)) return false;
  return dryRun || replacePasswordHash(trx, id, { from: stored, to: passwordHash });
}

export async function promoteImportedAccount(trx: Db, id: string): Promise<void> {
  const user = await findUserById(trx, id);
  if (user?.role !== 'user') return;
  await updateUser(trx, id, { role: 'admin' });
  await audit(trx, { area: 'import', action: 'Changed a role', target: `${user.email} to admin` });
}
