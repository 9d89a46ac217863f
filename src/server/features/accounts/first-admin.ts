import { audit } from '#server/platform/audit.ts';
import { readProductName } from '#server/platform/database/admin-settings.ts';
import type { Db } from '#server/platform/database/engine.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { SetUpRequest } from '#shared/api/session.ts';
import { changeAccounts, resetPassword } from './accounts.ts';
import { closeLinks, createLink, findLink } from './links.ts';
import { hashNewPassword } from './password-rules.ts';
import { activeAdmins, findUserByEmail, insertUser, updateUser } from './users.ts';

/** If there is no admin, creates the one in the settings, or else returns the path of a set-up link. */
export async function prepareFirstAdmin(platform: Platform): Promise<string | null> {
  const { db, config } = platform;
  if (await hasAdmin(db)) return null;

  if (config.firstAdmin) {
    await createFirstAdmin(platform, config.firstAdmin);
    return null;
  }

  const { token } = await createLink(db, { purpose: 'set-up' });
  // Browsers don't send the fragment, so the token reaches no proxy's log.
  return `/set-up#${token}`;
}

export async function completeSetUp(platform: Platform, request: SetUpRequest): Promise<void> {
  const link = await findLink(platform.db, request.token);
  if (link?.purpose === 'set-up' && (await createFirstAdmin(platform, request))) return;
  throw new Refusal(
    'forbidden',
    'This set-up link has been used or has expired. Until there is an admin, each start prints a new one.',
  );
}

async function hasAdmin(db: Db): Promise<boolean> {
  return (await activeAdmins(db)).length > 0;
}

/** Returns false if someone else became the first admin meanwhile. */
async function createFirstAdmin(
  { db, config }: Platform,
  { email, password }: { email: string; password: string },
): Promise<boolean> {
  const hash = await hashNewPassword(password, { email, productName: await readProductName(db, config) });
  return changeAccounts(db, async (trx) => {
    if (await hasAdmin(trx)) return false;
    const user = (await findUserByEmail(trx, email)) ?? (await insertUser(trx, { email, role: 'admin' }));
    await updateUser(trx, user.id, { role: 'admin', disabled: 0 });
    await resetPassword(trx, user, hash);
    await closeLinks(trx, { purpose: 'set-up' });
    await audit(trx, { area: 'admin', action: 'Created the first admin', target: user.email });
    return true;
  });
}
