import type { CreateTableBuilder } from 'kysely';
import type { Db } from '../engine.ts';
import { key, ownedBy, required } from './columns.ts';

export async function createAccounts(db: Db): Promise<void> {
  const stampedTable = (name: string): CreateTableBuilder<string, string> =>
    db.schema
      .createTable(name)
      .addColumn('id', 'text', key)
      .addColumn('createdAt', 'text', required)
      .addColumn('updatedAt', 'text', required);

  await stampedTable('users')
    .addColumn('name', 'text', required)
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('emailVerified', 'integer', required)
    .addColumn('image', 'text')
    .addColumn('role', 'text', required)
    .addColumn('disabled', 'integer', required)
    .addColumn('lastSignInAt', 'text')
    .execute();

  await stampedTable('sessions')
    .addColumn('userId', 'text', ownedBy('users.id'))
    .addColumn('token', 'text', (column) => column.notNull().unique())
    .addColumn('expiresAt', 'text', required)
    .addColumn('ipAddress', 'text')
    .addColumn('userAgent', 'text')
    .addColumn('offeredSeed', 'text')
    .addColumn('offeredAt', 'text')
    .execute();
  await db.schema.createIndex('sessions_by_user').on('sessions').column('userId').execute();

  await stampedTable('credentials')
    .addColumn('userId', 'text', ownedBy('users.id'))
    .addColumn('accountId', 'text', required)
    .addColumn('providerId', 'text', required)
    .addColumn('password', 'text')
    .addColumn('accessToken', 'text')
    .addColumn('refreshToken', 'text')
    .addColumn('idToken', 'text')
    .addColumn('accessTokenExpiresAt', 'text')
    .addColumn('refreshTokenExpiresAt', 'text')
    .addColumn('scope', 'text')
    .addUniqueConstraint('one_credential_per_provider', ['userId', 'providerId'])
    .execute();

  await stampedTable('verifications')
    .addColumn('identifier', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('expiresAt', 'text', required)
    .execute();

  await db.schema
    .createTable('second_factors')
    .addColumn('userId', 'text', (column) => ownedBy('users.id')(column).primaryKey())
    .addColumn('seed', 'text', required)
    .addColumn('lastStep', 'integer', required)
    .execute();

  await db.schema
    .createTable('recovery_codes')
    .addColumn('hash', 'text', key)
    .addColumn('userId', 'text', ownedBy('users.id'))
    .execute();

  await db.schema
    .createTable('sign_in_failures')
    .addColumn('emailHash', 'text', required)
    .addColumn('address', 'text', required)
    .addColumn('failedAt', 'text', required)
    .execute();

  await db.schema
    .createTable('one_time_links')
    .addColumn('hash', 'text', key)
    .addColumn('purpose', 'text', required)
    .addColumn('email', 'text', required)
    .addColumn('role', 'text', required)
    .addColumn('expiresAt', 'text', required)
    .execute();

  await db.schema
    .createTable('settings')
    .addColumn('name', 'text', key)
    .addColumn('value', 'text', required)
    .execute();
}
