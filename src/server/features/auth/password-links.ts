import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { ChosenPassword, LinkDetails } from '#shared/api/accounts.ts';
import { changeAccounts, requireUser, resetPassword } from './accounts.ts';
import { acceptInvitation } from './invitations.ts';
import { createLink, findLink, type Link, type NewLink, voidLinks } from './link-store.ts';
import { hashNewPassword } from './password-rules.ts';
import { endSessionsOf } from './session-store.ts';
import { removePassword } from './user-store.ts';

export function issuePasswordReset(db: Db, email: string): Promise<NewLink> {
  return changeAccounts(db, async (trx) => {
    const user = await requireUser(trx, email);
    if (user.disabled) throw new Refusal('conflict', `${email} is disabled. Enable the account first.`);
    // The reason for a reset may be that someone else knows the old password.
    await removePassword(trx, user.id);
    await endSessionsOf(trx, user);
    await voidLinks(trx, email, 'password-reset');
    await audit(trx, { area: 'admin', action: 'Issued a password reset link', target: email });
    return createLink(trx, { purpose: 'password-reset', email });
  });
}

export async function requirePasswordLink(db: Db, token: string): Promise<Link & LinkDetails> {
  const link = await findLink(db, token);
  if (link?.purpose === 'invitation' || link?.purpose === 'password-reset') {
    return { ...link, purpose: link.purpose };
  }
  throw new Refusal('forbidden', 'This link has been used or has expired. Ask an admin for a new one.');
}

/** It signs nobody in, so it is no way round a second factor. */
export async function choosePassword(
  db: Db,
  { token, password }: ChosenPassword,
  productName: string,
): Promise<void> {
  const { email } = await requirePasswordLink(db, token);
  const hash = await hashNewPassword(password, { email, productName });
  await changeAccounts(db, async (trx) => {
    // Again, since it may have been used while the password was hashed.
    const link = await requirePasswordLink(trx, token);
    const user =
      link.purpose === 'invitation' ? await acceptInvitation(trx, link) : await requireUser(trx, email);
    await resetPassword(trx, user, hash);
    await audit(trx, { area: 'account', action: 'Chose a password by link', who: email, target: email });
  });
}
