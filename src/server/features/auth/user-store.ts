import type { Db } from '#server/platform/database/engine.ts';
import { randomId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Profile } from '#shared/api/session.ts';
import { voidLinks } from './link-store.ts';

export interface User extends Profile {
  disabled: number;
}

/** The `providerId` of a password's row in `credentials`. Single sign-on's rows have their issuer there. */
export const PASSWORD_PROVIDER = 'credential';

const COLUMNS = ['id', 'email', 'name', 'role', 'disabled'] as const;

export function listUsers(db: Db): Promise<User[]> {
  return db.selectFrom('users').select(COLUMNS).orderBy('email').execute();
}

export function findUserById(db: Db, id: string): Promise<User | undefined> {
  return db.selectFrom('users').select(COLUMNS).where('id', '=', id).executeTakeFirst();
}

export function findUserByEmail(db: Db, email: string): Promise<User | undefined> {
  return db.selectFrom('users').select(COLUMNS).where('email', '=', email.toLowerCase()).executeTakeFirst();
}

export function activeAdmins(db: Db): Promise<User[]> {
  return db
    .selectFrom('users')
    .select(COLUMNS)
    .where('role', '=', 'admin')
    .where('disabled', '=', 0)
    .execute();
}

export async function insertUser(
  trx: Db,
  account: Pick<User, 'email' | 'role'> & Partial<User>,
): Promise<User> {
  const email = account.email.toLowerCase();
  const user = { id: randomId(), name: email.slice(0, email.indexOf('@')), disabled: 0, ...account, email };
  await voidLinks(trx, email, 'invitation');
  const now = timestamp();
  await trx
    .insertInto('users')
    .values({ ...user, emailVerified: 1, createdAt: now, updatedAt: now })
    .execute();
  return user;
}

export async function updateUser(
  trx: Db,
  id: string,
  changes: Partial<Pick<User, 'role' | 'disabled'> & { lastSignInAt: string }>,
): Promise<void> {
  await trx
    .updateTable('users')
    .set({ ...changes, updatedAt: timestamp() })
    .where('id', '=', id)
    .execute();
}

export async function storePasswordHash(trx: Db, userId: string, password: string): Promise<void> {
  const now = timestamp();
  const identity = { id: randomId(), userId, accountId: userId, providerId: PASSWORD_PROVIDER };
  await trx
    .insertInto('credentials')
    .values({ ...identity, password, createdAt: now, updatedAt: now })
    .onConflict((conflict) =>
      conflict.columns(['userId', 'providerId']).doUpdateSet({ password, updatedAt: now }),
    )
    .execute();
}

export async function removePassword(trx: Db, userId: string): Promise<void> {
  await trx.updateTable('credentials').set({ password: null }).where('userId', '=', userId).execute();
}

export async function passwordHashOf(db: Db, userId: string): Promise<string | null> {
  const credential = await db
    .selectFrom('credentials')
    .select('password')
    .where('userId', '=', userId)
    .where('providerId', '=', PASSWORD_PROVIDER)
    .executeTakeFirst();
  return credential?.password ?? null;
}

/** Answers false if the hash is no longer `from`, so that it can't undo a change of password. */
export async function replacePasswordHash(
  db: Db,
  userId: string,
  { from, to }: { from: string; to: string },
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('credentials')
    .set({ password: to, updatedAt: timestamp() })
    .where('userId', '=', userId)
    .where('password', '=', from)
    .executeTakeFirst();
  return numUpdatedRows > 0;
}
