import { audit, type NewEntry } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/db.ts';
import { sha256 } from '#server/platform/ids.ts';
import { MINUTE, timestamp } from '#server/platform/time.ts';

export const FAILURE_WINDOW_MS: number = 15 * MINUTE;

/** The lowest limit is on one email from one address, so that guessing from one address can't lock the owner out at another. */
const MAX_FAILURES = { pair: 10, email: 50, address: 100 };
type Limit = keyof typeof MAX_FAILURES;

export interface Attempt {
  email: string;
  address: string;
}

export async function isLimited(db: Db, attempt: Attempt): Promise<boolean> {
  return (await limitReached(db, attempt)) !== undefined;
}

/** If several limits are reached, the one that locks out the most. */
async function limitReached(db: Db, { email, address }: Attempt): Promise<Limit | undefined> {
  const emailHash = hashOf(email);
  const failures = await db
    .selectFrom('sign_in_failures')
    .select(['emailHash', 'address'])
    .where('failedAt', '>', timestamp(-FAILURE_WINDOW_MS))
    .where((where) => where.or([where('emailHash', '=', emailHash), where('address', '=', address)]))
    .execute();

  const ofEmail = failures.filter((failure) => failure.emailHash === emailHash);
  const counts = {
    address: failures.filter((failure) => failure.address === address).length,
    email: ofEmail.length,
    pair: ofEmail.filter((failure) => failure.address === address).length,
  };
  return (['address', 'email', 'pair'] as const).find((limit) => counts[limit] >= MAX_FAILURES[limit]);
}

/** For an attempt that the limits let through. The one that reaches a limit also records the lock-out. */
export function recordWrongGuess(
  db: Db,
  attempt: Attempt,
  entry: Pick<NewEntry, 'action' | 'who' | 'target'>,
): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await recordFailure(trx, attempt);
    await audit(trx, { area: 'sign-in', ...entry });
    const limit = await limitReached(trx, attempt);
    if (!limit) return;
    const account = entry.who ?? 'An email address without an account';
    const locked = {
      pair: `${account} from ${attempt.address}`,
      email: `${account} from everywhere`,
      address: `Everyone from ${attempt.address}`,
    };
    const target = `${locked[limit]}, after ${MAX_FAILURES[limit]} failures in ${FAILURE_WINDOW_MS / MINUTE} minutes`;
    await audit(trx, { area: 'sign-in', action: 'Locked out', who: entry.who, target });
  });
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
