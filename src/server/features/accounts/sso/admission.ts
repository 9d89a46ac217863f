import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { changeAccounts } from '../accounts.ts';
import { accountForVerifiedEmail } from '../invitations.ts';
import { bindIdentity, userIdBoundTo } from './identity-store.ts';
import type { Identity } from './provider.ts';

/** Gives the account's id. Addresses get reassigned, so one counts only until the account is bound to a subject. */
export async function admit(db: Db, identity: Identity): Promise<string> {
  const bound = await userIdBoundTo(db, identity);
  if (bound) return bound;

  if (identity.address.doubt !== null) throw new Refusal('forbidden', identity.address.doubt);
  const { email, mayJoin } = identity.address;
  const user = await accountForVerifiedEmail(db, email, { mayJoin });
  if (!user) throw new Refusal('forbidden', 'Neither invited nor in an allowed domain.');
  if (user.disabled) throw new Refusal('forbidden', 'This account has been disabled.');

  return changeAccounts(db, async (trx) => {
    const boundMeanwhile = await userIdBoundTo(trx, identity);
    if (boundMeanwhile) return boundMeanwhile;
    if (!(await bindIdentity(trx, user.id, identity))) {
      throw new Refusal('forbidden', 'The account belongs to another person at the provider.');
    }
    await audit(trx, {
      area: 'account',
      action: 'Linked single sign-on',
      who: email,
      target: identity.issuer,
    });
    return user.id;
  });
}
