import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { changeAccounts, requireUser } from '../accounts.ts';
import { endSessionsOf } from '../session-store.ts';
import { unbindIdentities } from './identity-store.ts';

/** The next person to sign in with the account's address is bound to it. The one before may be signed in, so that ends. */
export function unlinkSingleSignOn(db: Db, email: string): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    if (!(await unbindIdentities(trx, user.id))) {
      throw new Refusal('conflict', `${email} is not linked to single sign-on.`);
    }
    await endSessionsOf(trx, user);
    await audit(trx, { area: 'admin', action: 'Unlinked single sign-on', target: user.email });
  });
}
