import { type AliasedRawBuilder, sql } from 'kysely';
import { Secret, TOTP } from 'otpauth';
import type { Db, Setting } from '#server/platform/db.ts';
import { changesRows, countRows, defineSetting, fromJson, pluck } from '#server/platform/db.ts';
import { decrypt } from '#server/platform/encryption.ts';
import { sha256 } from '#server/platform/ids.ts';
import type { Platform } from '#server/platform/platform.ts';
import type { Account, SignInPolicy } from '#shared/api/accounts.ts';

const RECOVERY_CODES = 10;
/** 120 bits can't be guessed, so a fast hash without the server's secret is enough. */
const RECOVERY_CODE_BYTES = 15;

const POLICY = 'sign-in-policy';

export const signInPolicySetting: Setting<SignInPolicy> = defineSetting<SignInPolicy>(POLICY, {
  requireSecondFactor: false,
});

/**
 * A column for a query on `users`: the stored policy, for those who have no second factor. With it, checking a request
 * takes one read.
 */
export const policyIfUnenrolled: AliasedRawBuilder<string | null, 'policy'> = sql<string | null>`(
  select value from settings
  where name = ${POLICY} and not exists (select 1 from second_factors where "userId" = users.id)
)`.as('policy');

/** Takes the value of `policyIfUnenrolled`. */
export function mustEnrolUnder(policy: string | null): boolean {
  return policy !== null && fromJson<SignInPolicy>(policy).requireSecondFactor;
}

export async function encryptedSeedOf(db: Db, userId: string): Promise<string | null> {
  const own = db.selectFrom('second_factors').where('userId', '=', userId);
  return (await pluck(own.select('seed')))[0] ?? null;
}

/** True even if the seed can't be decrypted: losing the server's secret must not unlock an account. */
export async function hasSecondFactor(db: Db, userId: string): Promise<boolean> {
  return (await encryptedSeedOf(db, userId)) !== null;
}

export function stateOfSeed(secret: string, encryptedSeed: string | null): Account['secondFactor'] {
  if (encryptedSeed === null) return 'none';
  return decrypt(secret, encryptedSeed) === null ? 'unreadable' : 'enrolled';
}

/** The 30-second step that the code belongs to, allowing one either way for clocks that differ (RFC 6238, 5.2). */
export function stepOfCode(secret: string, encryptedSeed: string | null, code: string): number | null {
  const seed = encryptedSeed && decrypt(secret, encryptedSeed);
  const token = plain(code);
  if (!seed || !/^\d{6}$/.test(token)) return null;
  const totp = new TOTP({ secret: seed });
  const timestamp = Date.now();
  const offset = totp.validate({ token, timestamp, window: 1 });
  return offset === null ? null : totp.counter({ timestamp }) + offset;
}

/** Null if the code is wrong or used. One statement both checks and spends it, so two requests at once can't both use it. */
export async function spendCode(
  { db, secret }: Platform,
  userId: string,
  code: string,
): Promise<'app code' | 'recovery code' | null> {
  const step = stepOfCode(secret(), await encryptedSeedOf(db, userId), code);
  if (step !== null) {
    const unspent = db
      .updateTable('second_factors')
      .where('userId', '=', userId)
      .where('lastStep', '<', step);
    return (await changesRows(unspent.set({ lastStep: step }))) ? 'app code' : null;
  }
  const own = db.deleteFrom('recovery_codes').where('userId', '=', userId);
  return (await changesRows(own.where('hash', '=', sha256(plain(code))))) ? 'recovery code' : null;
}

export async function replaceRecoveryCodes(trx: Db, userId: string): Promise<string[]> {
  const codes = Array.from(
    { length: RECOVERY_CODES },
    () => new Secret({ size: RECOVERY_CODE_BYTES }).base32,
  );
  await trx.deleteFrom('recovery_codes').where('userId', '=', userId).execute();
  await trx
    .insertInto('recovery_codes')
    .values(codes.map((code) => ({ userId, hash: sha256(code) })))
    .execute();
  return codes.map((code) => code.replace(/.{4}(?!$)/g, '$&-'));
}

export function countRecoveryCodes(db: Db, userId: string): Promise<number> {
  return countRows(db.selectFrom('recovery_codes').where('userId', '=', userId));
}

export async function storeSecondFactor(
  trx: Db,
  factor: { userId: string; seed: string; lastStep: number },
): Promise<void> {
  await deleteSecondFactor(trx, factor.userId);
  await trx.insertInto('second_factors').values(factor).execute();
}

export async function deleteSecondFactor(trx: Db, userId: string): Promise<void> {
  await trx.deleteFrom('recovery_codes').where('userId', '=', userId).execute();
  await trx.deleteFrom('second_factors').where('userId', '=', userId).execute();
}

function plain(code: string): string {
  return code.replace(/[\s-]/g, '').toUpperCase();
}
