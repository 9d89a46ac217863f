import type { Platform } from '#server/platform/platform.ts';
import { timestamp } from '#server/platform/time.ts';
import type { Account } from '#shared/api/accounts.ts';
import { stateOfSeed } from './second-factor-store.ts';
import { PASSWORD_PROVIDER } from './user-store.ts';

export async function listAccounts({ db, secret }: Pick<Platform, 'db' | 'secret'>): Promise<Account[]> {
  const rows = await db
    .selectFrom('users')
    .leftJoin('second_factors', 'second_factors.userId', 'users.id')
    .leftJoin('credentials', (join) =>
      join.onRef('credentials.userId', '=', 'users.id').on('password', 'is not', null),
    )
    .select(['users.id', 'email', 'name', 'role', 'disabled', 'lastSignInAt', 'users.createdAt'])
    .select(['seed', 'credentials.id as passwordId'])
    .select(({ selectFrom }) =>
      selectFrom('sessions')
        .select(({ fn }) => fn.countAll().as('count'))
        .whereRef('sessions.userId', '=', 'users.id')
        .where('sessions.expiresAt', '>', timestamp())
        .as('signIns'),
    )
    .select(({ selectFrom }) =>
      selectFrom('credentials as identity')
        .select('identity.id')
        .whereRef('identity.userId', '=', 'users.id')
        .where('identity.providerId', '!=', PASSWORD_PROVIDER)
        .limit(1)
        .as('identityId'),
    )
    .orderBy('email')
    .execute();

  return rows.map(({ seed, passwordId, identityId, disabled, signIns, ...user }) => ({
    ...user,
    disabled: Boolean(disabled),
    secondFactor: stateOfSeed(secret(), seed),
    hasPassword: passwordId !== null,
    isLinked: identityId !== null,
    signIns: Number(signIns),
  }));
}
