import { expect, test } from 'vitest';
import { startMailbox } from '#server/testing/mailbox.ts';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';

const INVITATIONS = '/api/invitations';
const GUEST = { email: 'guest@example.com', role: 'admin' };
const DEPUTY = 'deputy@example.com';

const pathOf = async (client) => `/api/users/${(await client.get('/api/auth/session')).body.user.id}`;
const withKey = (client, path, body) => client.send('POST', path, body, { 'idempotency-key': 'k1' });
const choose = (client, { body }) =>
  client.post('/api/auth/link/password', {
    token: body.link.split('#')[1],
    password: 'another long passphrase',
  });

test.each([
  ['disabled', { disabled: true }, { disabled: false }],
  ['made an ordinary user', { role: 'user' }, { role: 'admin' }],
])("an admin's links are void for good once they are %s", async (_, change, undoing) => {
  const { admin, visitor, user } = await startPortal();
  const [deputy, member] = [await user(DEPUTY), await user()];
  const account = await pathOf(deputy);
  await admin.patch(account, { role: 'admin' });
  const invitation = await deputy.post(INVITATIONS, GUEST);
  const reset = await deputy.post(`${await pathOf(member)}/password-reset`);
  const anothers = await admin.post(INVITATIONS, { email: 'other@example.com', role: 'user' });
  const inviters = async () => (await admin.get(INVITATIONS)).body.items.map(({ invitedBy }) => invitedBy);
  expect(await inviters()).toEqual([DEPUTY, ADMIN_EMAIL]);

  await admin.patch(account, change);
  await admin.patch(account, undoing);
  expect(await inviters()).toEqual([ADMIN_EMAIL]);
  expect((await choose(visitor, invitation)).status).toBe(403);
  expect((await choose(visitor, reset)).status).toBe(403);
  expect((await choose(visitor, anothers)).status).toBe(204);
  expect((await admin.get('/api/audit?q=Voided')).body.items.map(({ target }) => target)).toEqual([
    `user@example.com, from ${DEPUTY}, who is no longer an active admin`,
    `${GUEST.email} as admin, from ${DEPUTY}, who is no longer an active admin`,
  ]);
});

test('an invitation that is asked for twice at once is one, with one link that works', async () => {
  const { admin, visitor } = await startPortal();
  const [one, other] = await Promise.all([
    withKey(admin, INVITATIONS, GUEST),
    withKey(admin, INVITATIONS, GUEST),
  ]);
  expect([one.status, other.status].sort()).toEqual([200, 201]);
  expect(other.body).toEqual(one.body);
  expect((await admin.get('/api/audit?q=Invited')).body.total).toBe(1);
  expect((await withKey(admin, INVITATIONS, { ...GUEST, role: 'user' })).status).toBe(409);
  expect((await choose(visitor, one)).status).toBe(204);
});

test('a repeat does not bring a withdrawn invitation back', async () => {
  const { admin, visitor } = await startPortal();
  const first = await withKey(admin, INVITATIONS, GUEST);
  await admin.delete(`${INVITATIONS}/${(await admin.get(INVITATIONS)).body.items[0].id}`);
  expect((await withKey(admin, INVITATIONS, GUEST)).body.error.message).toContain('no longer works');
  expect((await admin.get(INVITATIONS)).body.items).toEqual([]);
  expect((await choose(visitor, first)).status).toBe(403);
});

test('a repeat mails a link only if the first could not', async () => {
  const mailbox = await startMailbox();
  const { admin } = await startPortal({ SMTP_URL: mailbox.url, SMTP_FROM: 'portal@example.com' });
  mailbox.isBusy = true;
  const { link } = (await withKey(admin, INVITATIONS, GUEST)).body;
  mailbox.isBusy = false;
  await Promise.all([withKey(admin, INVITATIONS, GUEST), withKey(admin, INVITATIONS, GUEST)]);
  expect(mailbox.mails.map(({ text }) => text)).toEqual([expect.stringContaining(link)]);
});

test('a late repeat of a password reset leaves the new password alone', async () => {
  const { admin, visitor, user } = await startPortal();
  const reset = `${await pathOf(await user())}/password-reset`;
  await choose(visitor, await withKey(admin, reset));
  expect((await withKey(admin, reset)).status).toBe(409);
  expect((await visitor.signIn('user@example.com', 'another long passphrase')).status).toBe(200);
});

test.each(['r&d@old.example', "o'neil+desk@example.com", 'ops/emea=1@example.xn--p1ai'])(
  '%s can be invited, and signs in',
  async (email) => {
    const { admin, visitor } = await startPortal();
    await choose(visitor, await admin.post(INVITATIONS, { email, role: 'user' }));
    expect((await visitor.signIn(email, 'another long passphrase')).status).toBe(200);
  },
);
