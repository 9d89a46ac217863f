import type { Db } from '#server/platform/database/engine.ts';
import { randomSecret, sha256 } from '#server/platform/ids.ts';
import type { Platform } from '#server/platform/platform.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { HOUR, timestamp } from '#server/platform/time.ts';
import type { SetUpRequest } from '#shared/api/session.ts';
import { changeAccounts } from './accounts.ts';
import { hashNewPassword } from './password-rules.ts';
import { activeAdmins, findUserByEmail, insertUser, storePasswordHash, updateUser } from './user-store.ts';

const LINK_LIFETIME_MS = HOUR;

/** If there is no admin, creates the one in the settings, or else answers with the path of a set-up link. */
export async function prepareFirstAdmin({ db, config }: Platform): Promise<string | null> {
  if (await hasAdmin(db)) return null;

  if (config.firstAdmin) {
    await createFirstAdmin(db, config.firstAdmin);
    return null;
  }

  const token = randomSecret();
  await db
    .insertInto('one_time_links')
    .values({ hash: sha256(token), purpose: 'set-up', expiresAt: timestamp(LINK_LIFETIME_MS) })
    .execute();
  // Browsers don't send the fragment, so the token reaches no proxy's log.
  return `/set-up#${token}`;
}

export async function completeSetUp(db: Db, request: SetUpRequest): Promise<void> {
  const link = await db
    .selectFrom('one_time_links')
    .select('hash')
    .where('hash', '=', sha256(request.token))
    .where('purpose', '=', 'set-up')
    .where('expiresAt', '>', timestamp())
    .executeTakeFirst();
  if (link && (await createFirstAdmin(db, request))) return;
  throw new Refusal(
    'forbidden',
    'This set-up link has been used or has expired. Until there is an admin, each start prints a new one.',
  );
}

async function hasAdmin(db: Db): Promise<boolean> {
  return (await activeAdmins(db)).length > 0;
}

/** Answers false if someone else became the first admin meanwhile. */
async function createFirstAdmin(db: Db, account: { email: string; password: string }): Promise<boolean> {
  const hash = await hashNewPassword(account.password);
  return changeAccounts(db, async (trx) => {
    if (await hasAdmin(trx)) return false;
    const user =
      (await findUserByEmail(trx, account.email)) ?? (await insertUser(trx, account.email, 'admin'));
    await updateUser(trx, user.id, { role: 'admin', disabled: 0 });
    await storePasswordHash(trx, user.id, hash);
    await trx.deleteFrom('one_time_links').where('purpose', '=', 'set-up').execute();
    return true;
  });
}
