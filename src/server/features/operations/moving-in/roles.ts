import type { Db } from '#server/platform/database/engine.ts';
import type { Document } from '#server/platform/documents/collection.ts';
import type { Role } from '#shared/api/session.ts';
import { changeAccounts, promoteImportedAccount } from '../../accounts/index.ts';
import { findMoved, noteMoved } from './ledger.ts';

/** In the ledger, beside Firestore's collections. */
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
