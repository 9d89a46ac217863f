import type { Selectable } from 'kysely';
import { changesRows, type Db, type Tables } from '#server/platform/db.ts';
import type { SecretRequest } from '#server/platform/http/route.ts';
import { randomSecret, sha256 } from '#server/platform/ids.ts';
import { DAY, HOUR, MINUTE, timestamp } from '#server/platform/time.ts';

export type Link = Selectable<Tables['one_time_links']>;
type Purpose = Link['purpose'];
type WantedLink = Pick<Link, 'purpose'> & Partial<Pick<Link, 'email' | 'role' | 'issuedBy'>>;

const LIFETIMES_MS: Record<Purpose, number> = {
  'set-up': HOUR,
  invitation: 3 * DAY,
  'password-reset': HOUR,
  'second-factor': 5 * MINUTE,
};

/** Only the token's hash is stored, so a copy of the database opens no link. */
export async function createLink(
  db: Db,
  { email = '', role = 'user', ...wanted }: WantedLink,
  request?: SecretRequest,
): Promise<Link & { token: string }> {
  const expiresAt = timestamp(LIFETIMES_MS[wanted.purpose]);
  const token = request?.secretFor(expiresAt) ?? randomSecret();
  await db.deleteFrom('one_time_links').where('expiresAt', '<', timestamp()).execute();
  const link = await db
    .insertInto('one_time_links')
    .values({ ...wanted, hash: sha256(token), email, role, expiresAt, requestId: request?.id })
    .returningAll()
    .executeTakeFirstOrThrow();
  return { ...link, token };
}

/** The links that have all the given values, and are neither closed nor expired. */
export function openLinks(db: Db, values: Partial<Link>): Promise<Link[]> {
  return db
    .selectFrom('one_time_links')
    .selectAll()
    .where((where) => where.and({ ...values, closed: 0 }))
    .where('expiresAt', '>', timestamp())
    .orderBy('email')
    .execute();
}

export async function findLink(db: Db, token: string): Promise<Link | undefined> {
  return (await openLinks(db, { hash: sha256(token) }))[0];
}

/** Finds a closed or expired link too. */
export function linkMadeBy(db: Db, request: SecretRequest): Promise<Link | undefined> {
  return db.selectFrom('one_time_links').selectAll().where('requestId', '=', request.id).executeTakeFirst();
}

export async function noteMailed(db: Db, { hash }: Link): Promise<void> {
  await db.updateTable('one_time_links').set({ mailed: 1 }).where('hash', '=', hash).execute();
}

/** Returns whether any was still open. Of several callers at once, only one gets true. */
export function closeLinks(trx: Db, values: Partial<Link>): Promise<boolean> {
  const open = trx.updateTable('one_time_links').where((where) => where.and({ ...values, closed: 0 }));
  return changesRows(open.set({ closed: 1 }));
}
