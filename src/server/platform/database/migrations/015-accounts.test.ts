import { expect, test } from 'vitest';
import { addUser } from '#server/features/accounts/index.ts';
import { emptyInstallation } from '#server/testing/backups.ts';
import { createClient } from '#server/testing/client.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { readConfig } from '../../config/config.ts';
import { sha256 } from '../../ids.ts';
import { createLog } from '../../log.ts';
import { HOUR, timestamp } from '../../time.ts';
import { applyMigrations } from '../migrate.ts';
import { connect } from '../open.ts';
import { MIGRATIONS } from './migrations.ts';

const PEOPLE = [
  { id: 'staying', role: 'admin', disabled: 0 },
  { id: 'disabled', role: 'admin', disabled: 1 },
  { id: 'demoted', role: 'user', disabled: 0 },
  { id: 'enabled-again', role: 'admin', disabled: 0 },
  { id: 'promoted-again', role: 'admin', disabled: 0 },
];

/** As release 0.1.0 stored them: each of the people has a token, an invitation and a reset link. */
async function releasedInstallation() {
  const settings = await emptyInstallation();
  const db = await connect(readConfig(settings), createLog('silent'));
  await applyMigrations(db, Object.keys(MIGRATIONS).slice(0, 11));
  const insert = (table, row) => db.insertInto(table).values(row).execute();
  const [at, expiresAt] = [timestamp(), timestamp(HOUR)];
  const record = (at, action, target) =>
    insert('audit', { at, who: 'system', address: '', area: 'admin', action, target });

  // This was over before their token and links were made.
  await record(timestamp(-HOUR), 'Disabled an account', 'staying@example.com');
  for (const { id, ...person } of PEOPLE) {
    const [who, email] = [`${id}@example.com`, `guest-of-${id}@example.com`];
    await insert('users', {
      ...person,
      id,
      name: id,
      email: who,
      emailVerified: 1,
      createdAt: at,
      updatedAt: at,
    });
    const token = { id, userId: id, name: id, hash: sha256(`token-${id}`), access: 'read', tlp: 'GREEN' };
    await insert('api_tokens', { ...token, createdAt: at, expiresAt });
    for (const [purpose, action, target] of [
      ['invitation', 'Invited someone', `${email} as admin`],
      ['password-reset', 'Issued a password reset link', email],
    ]) {
      await insert('one_time_links', {
        hash: sha256(`${purpose}-${id}`),
        purpose,
        email,
        role: 'admin',
        expiresAt,
      });
      await insert('audit', { at, who, address: '', area: 'admin', action, target });
    }
  }
  await record(timestamp(), 'Disabled an account', 'enabled-again@example.com');
  await record(timestamp(), 'Changed a role', 'promoted-again@example.com to user');
  await db.destroy();
  return settings;
}

test('the tokens and links of those who had lost their rights stay ended, and the others work', async () => {
  const { app, admin, visitor, db } = await startPortal(await releasedInstallation());
  await addUser(db, { email: ADMIN_EMAIL, password: PASSWORD, role: 'admin' });
  await admin.signIn(ADMIN_EMAIL, PASSWORD);
  await admin.patch('/api/users/disabled', { disabled: false });

  const statusesOf = async (id) => ({
    token: (await createClient(app.localUrl, `token-${id}`).get('/api/feeds/status')).status,
    invitation: (await visitor.post('/api/auth/link', { token: `invitation-${id}` })).status,
    reset: (await visitor.post('/api/auth/link', { token: `password-reset-${id}` })).status,
  });
  expect(await statusesOf('staying')).toEqual({ token: 200, invitation: 200, reset: 200 });
  expect(await statusesOf('disabled')).toEqual({ token: 401, invitation: 403, reset: 403 });
  expect(await statusesOf('demoted')).toEqual({ token: 200, invitation: 403, reset: 403 });
  expect(await statusesOf('enabled-again')).toEqual({ token: 401, invitation: 403, reset: 403 });
  expect(await statusesOf('promoted-again')).toEqual({ token: 200, invitation: 403, reset: 403 });
  expect((await admin.get('/api/invitations')).body.items).toMatchObject([
    { invitedBy: 'staying@example.com' },
  ]);
});
