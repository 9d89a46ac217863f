import type { Db } from '#server/platform/database/engine.ts';
import { randomId } from '#server/platform/ids.ts';
import { timestamp } from '#server/platform/time.ts';
import { PASSWORD_PROVIDER } from '../user-store.ts';
import type { Identity } from './provider.ts';

export async function userIdBoundTo(db: Db, { issuer, subject }: Identity): Promise<string | undefined> {
  const row = await db
    .selectFrom('credentials')
    .select('userId')
    .where('providerId', '=', issuer)
    .where('accountId', '=', subject)
    .executeTakeFirst();
  return row?.userId;
}

/** False when the account is already bound to another of that issuer's subjects. */
export async function bindIdentity(trx: Db, userId: string, { issuer, subject }: Identity): Promise<boolean> {
  const now = timestamp();
  const row = await trx
    .insertInto('credentials')
    .values({
      id: randomId(),
      userId,
      providerId: issuer,
      accountId: subject,
      createdAt: now,
      updatedAt: now,
    })
    .onConflict((conflict) => conflict.columns(['userId', 'providerId']).doNothing())
    .returning('id')
    .executeTakeFirst();
  return row !== undefined;
}

/** Under every issuer. False when the account was bound to nobody. */
export async function unbindIdentities(trx: Db, userId: string): Promise<boolean> {
  const { numDeletedRows } = await trx
    .deleteFrom('credentials')
    .where('userId', '=', userId)
    .where('providerId', '!=', PASSWORD_PROVIDER)
    .executeTakeFirst();
  return numDeletedRows > 0;
}
