import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { Invitation, NewInvitation } from '#shared/api/accounts.ts';
import { changeAccounts, checkHasNoAccount } from './accounts.ts';
import type { LinkOrder } from './issue-link.ts';
import { closeLinks, type Link, openLinks } from './link-store.ts';
import { findUserByEmail, insertUser, type User } from './user-store.ts';

export function invitationTo({ email: address, role }: NewInvitation): LinkOrder {
  const email = address.toLowerCase();
  return {
    purpose: 'invitation',
    email,
    role,
    async prepare(trx) {
      await checkHasNoAccount(trx, email);
      await audit(trx, { area: 'admin', action: 'Invited someone', target: `${email} as ${role}` });
    },
  };
}

export async function listInvitations(db: Db): Promise<Invitation[]> {
  const links = await openLinks(db, { purpose: 'invitation' });
  return links.map(({ hash, email, role, issuedBy, expiresAt }) => ({
    id: hash,
    email,
    role,
    invitedBy: issuedBy,
    expiresAt,
  }));
}

export function withdrawInvitation(db: Db, hash: string): Promise<void> {
  return changeAccounts(db, async (trx) => {
    const [invitation] = await openLinks(trx, { purpose: 'invitation', hash });
    if (!invitation) throw new Refusal('not-found', 'That invitation is no longer open.');
    await closeLinks(trx, { hash });
    const target = `${invitation.email} as ${invitation.role}`;
    await audit(trx, { area: 'admin', action: 'Withdrew an invitation', target });
  });
}

export async function acceptInvitation(trx: Db, { email, role, issuedBy }: Link): Promise<User> {
  const target = `${email} as ${role}${issuedBy ? `, invited by ${issuedBy}` : ''}`;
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
    const [invitation] = await openLinks(trx, { purpose: 'invitation', email });
    if (invitation) return acceptInvitation(trx, invitation);
    if (!mayJoin) return null;
    await audit(trx, { area: 'account', action: 'Joined by single sign-on', who: email, target: email });
    return insertUser(trx, { email, role: 'user' });
  });
}
