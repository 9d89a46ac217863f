import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { NewInvitation } from '#shared/api/accounts.ts';
import { changeAccounts, checkHasNoAccount } from './accounts.ts';
import { createLink, type Link, type NewLink, openInvitations, spendLink, voidLinks } from './link-store.ts';
import { findUserByEmail, insertUser, type User } from './user-store.ts';

export function invite(db: Db, { email: address, role }: NewInvitation): Promise<NewLink> {
  const email = address.toLowerCase();
  return changeAccounts(db, async (trx) => {
    await checkHasNoAccount(trx, email);
    await voidLinks(trx, email, 'invitation');
    await audit(trx, { area: 'admin', action: 'Invited someone', target: `${email} as ${role}` });
    return createLink(trx, { purpose: 'invitation', email, role });
  });
}

export function withdrawInvitation(db: Db, id: string): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const invitation = (await openInvitations(trx)).find(({ hash }) => hash === id);
    if (!invitation) throw new Refusal('not-found', 'That invitation is no longer open.');
    await spendLink(trx, invitation);
    await audit(trx, { area: 'admin', action: 'Withdrew an invitation', target: invitation.email });
  });
}

export async function acceptInvitation(trx: Db, { email, role }: Link): Promise<User> {
  const target = `${email} as ${role}`;
  await audit(trx, { area: 'account', action: 'Accepted an invitation', who: email, target });
  return insertUser(trx, { email, role });
}

/**
 * For an address that an identity provider has verified: its account (which may be disabled), or else the one that
 * it is invited to, or else, if `mayJoin`, a new one with the user role.
 */
export function accountForVerifiedEmail(
  db: Db,
  address: string,
  { mayJoin }: { mayJoin: boolean },
): Promise<User | null> {
  const email = address.toLowerCase();
  return changeAccounts(db, async (trx) => {
    const known = await findUserByEmail(trx, email);
    if (known) return known;
    const invitation = (await openInvitations(trx)).find((link) => link.email === email);
    if (invitation) return acceptInvitation(trx, invitation);
    if (!mayJoin) return null;
    await audit(trx, { area: 'account', action: 'Joined by single sign-on', who: email, target: email });
    return insertUser(trx, { email, role: 'user' });
  });
}
