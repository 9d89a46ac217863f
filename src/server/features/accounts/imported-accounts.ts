import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import type { Role } from '#shared/api/session.ts';
import { checkEmail } from './accounts.ts';
import { FIREBASE_HASH_PREFIX } from './passwords.ts';
import {
  findUserByEmail,
  findUserById,
  insertUser,
  replacePasswordHash,
  storedPasswordOf,
  storePasswordHash,
  updateUser,
} from './users.ts';

export interface ImportedAccount {
  id: string;
  email: string;
  name?: string | null | undefined;
  role: Role;
  disabled: boolean;
  /** Stored as it is, so the rules for new passwords can't apply. */
  passwordHash?: string | null | undefined;
}

/** Returns false, and changes nothing, if the id or the email has an account already. */
export async function importAccount(trx: Db, account: ImportedAccount): Promise<boolean> {
  const { id, email, name, role, disabled, passwordHash } = account;
  checkEmail(email);
  if ((await findUserById(trx, id)) || (await findUserByEmail(trx, email))) return false;
  const user = await insertUser(trx, { id, email, role, disabled: Number(disabled), ...(name && { name }) });
  if (passwordHash) await storePasswordHash(trx, id, passwordHash);
  await audit(trx, { area: 'import', action: 'Imported an account', target: `${user.email} as ${role}` });
  return true;
}

/**
 * For an account that an earlier import brought, perhaps without its password or with wrong parameters, which only
 * show at sign-in. A password that has been used, chosen or reset here stays as it is.
 */
export async function importPasswordAgain(
  trx: Db,
  { id, passwordHash }: ImportedAccount,
  dryRun: boolean,
): Promise<'updated' | 'unchanged' | 'missing' | 'reset'> {
  const [user, stored] = [await findUserById(trx, id), await storedPasswordOf(trx, id)];
  if (!user || !passwordHash) return stored ? 'unchanged' : 'missing';
  if (stored) {
    const from = stored.password;
    if (from === null) return 'reset';
    if (from === passwordHash || !from.startsWith(FIREBASE_HASH_PREFIX)) return 'unchanged';
    if (!dryRun && !(await replacePasswordHash(trx, id, { from, to: passwordHash }))) return 'unchanged';
  } else if (!dryRun) {
    await storePasswordHash(trx, id, passwordHash);
  }
  if (!dryRun) await audit(trx, { area: 'import', action: 'Imported a password', target: user.email });
  return 'updated';
}

export async function promoteImportedAccount(trx: Db, id: string): Promise<void> {
  const user = await findUserById(trx, id);
  if (user?.role !== 'user') return;
  await updateUser(trx, id, { role: 'admin' });
  await audit(trx, { area: 'import', action: 'Changed a role', target: `${user.email}: user → admin` });
}
