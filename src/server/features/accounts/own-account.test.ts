import { dictionary } from '@zxcvbn-ts/language-common';
import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { addUser, setPassword } from './accounts.ts';
import { hashNewPassword } from './password-rules.ts';

const DATA = '/api/collections/advisoryArticles';
const SIGN_INS = '/api/account/sign-ins';
const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0';

const change = (client, currentPassword, newPassword, endOtherSignIns = false) =>
  client.post('/api/account/password', { currentPassword, newPassword, endOtherSignIns });

test('a new password needs the current one, is kept as typed, and may end the other sign-ins', async () => {
  const { admin, visitor } = await startPortal();
  await visitor.signIn(ADMIN_EMAIL, PASSWORD);
  const long = ` Éa ${'long words '.repeat(20)}`;
  expect((await change(admin, 'a guess', long)).status).toBe(403);
  expect((await change(admin, PASSWORD, 'only small letters')).status).toBe(204);
  expect((await visitor.get(DATA)).status).toBe(200);
  await change(admin, 'only small letters', long, true);
  expect([(await admin.get(DATA)).status, (await visitor.get(DATA)).status]).toEqual([200, 401]);
  for (const near of [PASSWORD, long.trim(), long.toLowerCase()]) {
    expect((await visitor.signIn(ADMIN_EMAIL, near)).status).toBe(401);
  }
  expect((await visitor.signIn(ADMIN_EMAIL, long)).status).toBe(200);
});

test('guesses at the current password count towards the sign-in limit', async () => {
  const { admin, visitor } = await startPortal();
  for (let guess = 0; guess < 10; guess++) await change(admin, 'a guess', 'another long passphrase');
  expect((await change(admin, PASSWORD, 'another long passphrase')).status).toBe(429);
  expect((await visitor.signIn(ADMIN_EMAIL, PASSWORD)).status).toBe(429);
});

test('common passwords, and those made of the name or the email, are refused', async () => {
  const context = { email: 'jo.bloggs@example.com', productName: 'Night Desk' };
  const common = dictionary['passwords-common'].filter(({ length }) => length >= 8);
  expect(common.length).toBeGreaterThan(17_000);
  for (const password of ['Password123', 'QWERTYUIOP', common[2999], common.at(-1)]) {
    await expect(hashNewPassword(password, context)).rejects.toThrow('most common');
  }
  for (const password of [
    'Watchfloor2025!',
    'night-desk-1',
    context.email,
    'JoBloggs99',
    'watchfloor password',
  ]) {
    await expect(hashNewPassword(password, context)).rejects.toThrow('too close');
  }
  await expect(hashNewPassword('the night desk hums at dawn', context)).resolves.toContain(':');
});

test.each([
  'password12345',
  'Password2031!',
  '!!Summer2031',
  'P@ssw0rd2031',
  'dragon31121999',
  'monkey12345678901',
  'passwordpassword',
  'zzzzzzzzzzzzzzzzz',
  '456789012345678',
  'zyxwvutsrqponm',
])('%s is too like a common password', async (password) => {
  await expect(hashNewPassword(password, { email: ADMIN_EMAIL })).rejects.toThrow('most common');
});

test.each([
  'summer rain on 4 roofs',
  'kV8#qz!Lw2',
  '7302 9418 5561 0284',
  'тихая гавань 42',
  'my password is a long one',
])('%s is accepted', async (password) => {
  await expect(hashNewPassword(password, { email: ADMIN_EMAIL })).resolves.toContain(':');
});

test('the same password is no change, on the account page or by a reset link', async () => {
  const { admin, visitor, user } = await startPortal();
  const SAME = 'the same as before';
  expect((await change(admin, PASSWORD, PASSWORD)).body.error.problems).toEqual([
    { field: 'newPassword', message: expect.stringContaining(SAME) },
  ]);

  const reset = `/api/users/${(await (await user()).get('/api/auth/session')).body.user.id}/password-reset`;
  await admin.post(reset);
  const [, token] = (await admin.post(reset)).body.link.split('#');
  const choose = (password) => visitor.post('/api/auth/link/password', { token, password });
  expect((await choose(PASSWORD)).body.error.message).toContain(SAME);
  expect((await choose('another long passphrase')).status).toBe(204);
});

test('the command may set the same password again, and still ends the sign-ins', async () => {
  const portal = await startPortal();
  await setPassword(portal, ADMIN_EMAIL, PASSWORD);
  expect((await portal.admin.get('/api/account')).status).toBe(401);
  await portal.admin.signIn(ADMIN_EMAIL, PASSWORD);
  expect((await portal.admin.get('/api/account')).status).toBe(200);
});

test('the rules hold wherever a password is chosen', async () => {
  const portal = await startPortal();
  const { admin, db } = portal;
  await admin.patch('/api/settings', { productName: 'Night Desk' });
  expect((await change(admin, PASSWORD, 'Night Desk 1')).body.error.message).toContain('too close');
  const password = 'password123';
  await expect(addUser(db, { email: 'new@example.com', password, role: 'user' })).rejects.toThrow(
    'most common',
  );
  await expect(setPassword(portal, ADMIN_EMAIL, password)).rejects.toThrow('most common');
  await expect(startPortal({ WATCHFLOOR_ADMIN_PASSWORD: password })).rejects.toThrow('most common');
});

test('users see and end their own sign-ins, and nobody else does', async () => {
  const { admin, visitor, user } = await startPortal();
  const credentials = { email: ADMIN_EMAIL, password: PASSWORD };
  const headers = { 'user-agent': FIREFOX, 'x-forwarded-for': '192.0.2.7' };
  await visitor.send('POST', '/api/auth/sign-in/email', credentials, headers);
  const [other, own] = (await admin.get(SIGN_INS)).body.items;
  expect(own.current).toBe(true);
  expect(other).toEqual({
    id: expect.any(String),
    current: false,
    address: '127.0.0.1',
    browser: 'Firefox on Linux',
    signedInAt: expect.any(String),
    lastSeenAt: expect.any(String),
  });

  const member = await user();
  expect((await member.delete(`${SIGN_INS}/${other.id}`)).status).toBe(404);
  await admin.delete(`${SIGN_INS}/${other.id}`);
  expect((await admin.get(SIGN_INS)).body.items).toEqual([own]);
  await visitor.signIn(ADMIN_EMAIL, PASSWORD);
  await admin.delete(SIGN_INS);
  const statuses = await Promise.all(
    [admin, member, visitor].map(async (client) => (await client.get(DATA)).status),
  );
  expect(statuses).toEqual([200, 200, 401]);
});

test('signing in again replaces the session, and none outlives seven days', async () => {
  const { admin } = await startPortal();
  const [before] = (await admin.get(SIGN_INS)).body.items;
  await admin.signIn(ADMIN_EMAIL, PASSWORD);
  expect((await admin.get(SIGN_INS)).body.items.map(({ id }) => id === before.id)).toEqual([false]);

  for (let day = 0; day < 7; day++) {
    advanceClock(23 * HOUR);
    expect((await admin.post('/api/auth/refresh')).status).toBe(204);
  }
  advanceClock(7 * HOUR + MINUTE);
  expect((await admin.get(DATA)).status).toBe(401);
});

test('without a password, only a fresh sign-in may enrol', async () => {
  const { admin, db } = await startPortal();
  await db.deleteFrom('credentials').execute();
  expect((await admin.post('/api/account/second-factor', {})).status).toBe(200);
  expect((await change(admin, '', 'another long passphrase')).status).toBe(403);
  advanceClock(11 * MINUTE);
  expect((await admin.post('/api/account/second-factor', {})).status).toBe(403);
});
