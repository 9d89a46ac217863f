import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { outageOf } from '#server/platform/database/outage.ts';
import type { Caller } from '#server/platform/http/caller.ts';
import { randomId, randomSecret, sha256 } from '#server/platform/ids.ts';
import { Refusal } from '#server/platform/refusal.ts';
import { DAY, HOUR, timestamp } from '#server/platform/time.ts';
import type { Profile } from '#shared/api/session.ts';
import type { ApiToken, CreatedToken, NewToken } from '#shared/api/tokens.ts';
import { isWithin, type Tlp } from '#shared/tlp.ts';

/** Lets secret scanners recognise one. */
const PREFIX = 'wf_';
const USERS_CEILING: Tlp = 'GREEN';

export function createToken(db: Db, owner: Profile, { days, ...wanted }: NewToken): Promise<CreatedToken> {
  if (owner.role !== 'admin' && (wanted.access === 'write' || !isWithin(wanted.tlp, USERS_CEILING))) {
    throw new Refusal(
      'forbidden',
      `Only an admin may create a write token, or one above TLP:${USERS_CEILING}.`,
    );
  }
  const token = `${PREFIX}${randomSecret()}`;
  const details = {
    ...wanted,
    id: randomId(),
    createdAt: timestamp(),
    expiresAt: timestamp(days * DAY),
    lastUsedAt: null,
  };
  return db.transaction().execute(async (trx) => {
    // 256 random bits can't be guessed, so a fast hash is enough.
    await trx
      .insertInto('api_tokens')
      .values({ ...details, userId: owner.id, hash: sha256(token) })
      .execute();
    await audit(trx, {
      area: 'account',
      action: 'Created an API token',
      target: `${wanted.name} (${wanted.access}, TLP:${wanted.tlp})`,
    });
    return { ...details, owner: owner.email, token };
  });
}

/** An admin sees everyone's. */
export function listTokens(db: Db, { id, role }: Profile): Promise<ApiToken[]> {
  return db
    .selectFrom('api_tokens as token')
    .innerJoin('users', 'users.id', 'token.userId')
    .select([
      'token.id',
      'token.name',
      'email as owner',
      'access',
      'tlp',
      'token.createdAt',
      'expiresAt',
      'lastUsedAt',
    ])
    .$if(role !== 'admin', (query) => query.where('userId', '=', id))
    .orderBy('token.createdAt', 'desc')
    .execute();
}

export async function revokeToken(db: Db, caller: Profile, id: string): Promise<void> {
  const token = (await listTokens(db, caller)).find((token) => token.id === id);
  if (!token) throw new Refusal('not-found', `There is no token "${id}".`);
  await db.transaction().execute(async (trx) => {
    await trx.deleteFrom('api_tokens').where('id', '=', id).execute();
    await audit(trx, {
      area: 'account',
      action: 'Revoked an API token',
      target: `${token.name}, of ${token.owner}`,
    });
  });
}

export async function callerWithToken(db: Db, token: string): Promise<Caller | null> {
  const row = await db
    .selectFrom('api_tokens as token')
    .innerJoin('users', 'users.id', 'token.userId')
    .select([
      'users.id',
      'email',
      'users.name',
      'role',
      'token.id as tokenId',
      'token.name as tokenName',
      'access',
      'tlp',
      'lastUsedAt',
    ])
    .where('hash', '=', sha256(token))
    .where('expiresAt', '>', timestamp())
    .where('disabled', '=', 0)
    .executeTakeFirst();
  if (!row) return null;

  const { tokenId, tokenName, access, tlp, lastUsedAt, ...user } = row;
  // To the hour, so that reading doesn't cost a write.
  if ((lastUsedAt ?? '') < timestamp(-HOUR)) await noteUse(db, tokenId);
  // A token can do no more than its owner may grant today.
  const isAdmin = user.role === 'admin';
  const ceiling = isAdmin || isWithin(tlp, USERS_CEILING) ? tlp : USERS_CEILING;
  return { ...user, ceiling, token: { name: tokenName, mayWrite: isAdmin && access === 'write' } };
}

async function noteUse(db: Db, id: string): Promise<void> {
  try {
    await db.updateTable('api_tokens').set({ lastUsedAt: timestamp() }).where('id', '=', id).execute();
  } catch (error) {
    // A full disk must not stop reading: that is when the metrics are needed.
    if (!outageOf(error)) throw error;
  }
}
