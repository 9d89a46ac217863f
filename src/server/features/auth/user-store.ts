import type { Db } from '#server/platform/database/engine.ts';
import { randomId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Profile, Role } from '#shared/api/session.ts';

export interface User extends Profile {
  disabled: number;
}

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

export async function insertUser(trx: Db, address: string, role: Role): Promise<User> {
  const email = address.toLowerCase();
  const user = { id: randomId(), email, name: email.slice(0, email.indexOf('@')), role, disabled: 0 };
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
  changes: Partial<Pick<User, 'role' | 'disabled'>>,
): Promise<void> {
  await trx
    .updateTable('users')
    .set({ ...changes, updatedAt: timestamp() })
    .where('id', '=', id)
    .execute();
}

export async function storePasswordHash(trx: Db, userId: string, password: string): Promise<void> {
  const now = timestamp();
  const identity = { id: randomId(), userId, accountId: userId, providerId: 'credential' };
  await trx
    .insertInto('credentials')
    .values({ ...identity, password, createdAt: now, updatedAt: now })
    .onConflict((conflict) =>
      conflict.columns(['userId', 'providerId']).doUpdateSet({ password, updatedAt: now }),
    )
    .execute();
}
