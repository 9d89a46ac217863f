import { type Db, keepStored } from '#server/platform/db.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { Role } from '#shared/api/session.ts';
import { changeAccounts, promoteImportedAccount } from '../../accounts/index.ts';

/** What has come from Firebase, by id. An entry outlives its document, so what was deleted here stays deleted. */
export async function findMoved(db: Db, collection: string, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('moved_in')
    .select(['id', 'detail'])
    .where('collection', '=', collection)
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ id, detail }) => [id, detail]));
}

export async function noteMoved(trx: Db, collection: string, id: string, detail = ''): Promise<void> {
  await trx.insertInto('moved_in').values({ collection, id, detail }).onConflict(keepStored).execute();
}

/** The ledger's name for the accounts, beside those of Firestore's collections. */
export const FIREBASE_ACCOUNTS = 'firebase accounts';

// A role is in Firestore's `users` and its account in another file. Whichever comes second applies it, once.

export function storeProfileRoles(db: Db, profiles: Document[]): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const ids = profiles.map(({ id }) => id);
    const accounts = await findMoved(trx, FIREBASE_ACCOUNTS, ids);
    for (const { id, role } of profiles) {
      await noteMoved(trx, 'users', id, role === 'admin' ? 'admin' : 'user');
      if (role === 'admin' && accounts.has(id)) await promoteImportedAccount(trx, id);
    }
  });
}

export async function profileRoleOf(db: Db, id: string): Promise<Role> {
  return (await findMoved(db, 'users', [id])).get(id) === 'admin' ? 'admin' : 'user';
}
