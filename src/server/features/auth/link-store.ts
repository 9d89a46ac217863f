import type { Db } from '#server/platform/database/engine.ts';
import type { AccountTables } from '#server/platform/database/tables/accounts.ts';
import { randomSecret, sha256 } from '#server/platform/ids.ts';
import { DAY, HOUR, MINUTE, timestamp } from '#server/platform/time.ts';

export type Link = AccountTables['one_time_links'];
type Purpose = Link['purpose'];

const LIFETIMES_MS: Record<Purpose, number> = {
  'set-up': HOUR,
  invitation: 3 * DAY,
  'password-reset': HOUR,
  'second-factor': 5 * MINUTE,
};

export interface NewLink {
  token: string;
  expiresAt: string;
}

/** Only the token's hash is stored, so a copy of the database opens no link. */
export async function createLink(
  db: Db,
  { purpose, email = '', role = 'user' }: Pick<Link, 'purpose'> & Partial<Pick<Link, 'email' | 'role'>>,
): Promise<NewLink> {
  const token = randomSecret();
  const expiresAt = timestamp(LIFETIMES_MS[purpose]);
  await db.deleteFrom('one_time_links').where('expiresAt', '<', timestamp()).execute();
  await db
    .insertInto('one_time_links')
    .values({ hash: sha256(token), purpose, email, role, expiresAt })
    .execute();
  return { token, expiresAt };
}

export function findLink(db: Db, token: string): Promise<Link | undefined> {
  return db
    .selectFrom('one_time_links')
    .selectAll()
    .where('hash', '=', sha256(token))
    .where('expiresAt', '>', timestamp())
    .executeTakeFirst();
}

export function openInvitations(db: Db): Promise<Link[]> {
  return db
    .selectFrom('one_time_links')
    .selectAll()
    .where('purpose', '=', 'invitation')
    .where('expiresAt', '>', timestamp())
    .orderBy('email')
    .execute();
}

/** Of several callers at once, one is answered true. */
export async function spendLink(trx: Db, { hash }: Link): Promise<boolean> {
  const result = await trx.deleteFrom('one_time_links').where('hash', '=', hash).executeTakeFirst();
  return result.numDeletedRows > 0;
}

export async function voidLinks(trx: Db, email: string, purpose: Purpose): Promise<void> {
  await trx.deleteFrom('one_time_links').where('email', '=', email).where('purpose', '=', purpose).execute();
}

export async function voidSetUpLinks(trx: Db): Promise<void> {
  await trx.deleteFrom('one_time_links').where('purpose', '=', 'set-up').execute();
}
