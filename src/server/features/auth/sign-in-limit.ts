import type { Db } from '#server/platform/database/engine.ts';
import { sha256 } from '#server/platform/ids.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';

export const FAILURE_WINDOW_MS: number = 15 * MINUTE;

/** The tight limit is on the pair, so that guessing from one address can't lock the owner out at another. */
const MAX_FAILURES = { pair: 10, email: 50, address: 100 };

export interface Attempt {
  email: string;
  address: string;
}

export async function isLimited(db: Db, { email, address }: Attempt): Promise<boolean> {
  const emailHash = hashOf(email);
  const failures = await db
    .selectFrom('sign_in_failures')
    .select(['emailHash', 'address'])
    .where('failedAt', '>', timestamp(-FAILURE_WINDOW_MS))
    .where((where) => where.or([where('emailHash', '=', emailHash), where('address', '=', address)]))
    .execute();

  const ofEmail = failures.filter((failure) => failure.emailHash === emailHash);
  return (
    ofEmail.length >= MAX_FAILURES.email ||
    ofEmail.filter((failure) => failure.address === address).length >= MAX_FAILURES.pair ||
    failures.filter((failure) => failure.address === address).length >= MAX_FAILURES.address
  );
}

export async function recordFailure(db: Db, { email, address }: Attempt): Promise<void> {
  await db.deleteFrom('sign_in_failures').where('failedAt', '<', timestamp(-FAILURE_WINDOW_MS)).execute();
  await db
    .insertInto('sign_in_failures')
    .values({ emailHash: hashOf(email), address, failedAt: timestamp() })
    .execute();
}

export async function forgetFailuresOf(db: Db, email: string): Promise<void> {
  await db.deleteFrom('sign_in_failures').where('emailHash', '=', hashOf(email)).execute();
}

/** People sometimes type their password into the email field, so it is not stored as typed. */
function hashOf(email: string): string {
  return sha256(email.toLowerCase());
}
