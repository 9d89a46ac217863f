import { createCipheriv, randomBytes, scryptSync } from 'node:crypto';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { setDisabled, setPassword } from './accounts.ts';
import { importAccount } from './imported-accounts.ts';
import { encodeFirebasePassword } from './passwords.ts';
import { removeExpiredSessions } from './sessions.ts';
import { passwordHashOf } from './users.ts';

const DATA = '/api/collections/advisoryArticles';

test('the cookie is HttpOnly and ends with the browser session, whatever the client asks', async () => {
  const { visitor } = await startPortal();
  const answer = await visitor.post('/api/auth/sign-in/email', {
    email: 'Admin@Example.com',
    password: PASSWORD,
    rememberMe: true,
  });
  expect(answer.status).toBe(200);
  expect(answer.headers.getSetCookie().length).toBeGreaterThan(0);
  for (const cookie of answer.headers.getSetCookie()) {
    expect(cookie).toMatch(/HttpOnly.*SameSite=Lax/);
    expect(cookie).not.toMatch(/Max-Age|Expires/i);
  }
});

test('behind HTTPS the cookie is Secure and host-only', async () => {
  const { visitor } = await startPortal({ WATCHFLOOR_URL: 'https://portal.example' });
  const { headers } = await visitor.signIn(ADMIN_EMAIL, PASSWORD);
  expect(headers.getSetCookie()[0]).toMatch(/^__Host-watchfloor.*Secure/);
  expect(headers.get('strict-transport-security')).toContain('max-age=31536000');
  expect((await visitor.get(DATA)).status).toBe(200);
});

test('a wrong password and an unknown account get the same answer', async () => {
  const { visitor } = await startPortal();
  const wrong = await visitor.signIn(ADMIN_EMAIL, 'not the password');
  const unknown = await visitor.signIn('nobody@example.com', PASSWORD);
  expect(wrong.status).toBe(401);
  expect([unknown.status, unknown.body]).toEqual([401, wrong.body]);
});

test('only failures count towards the limit, also in a burst, and it lifts after 15 minutes', async () => {
  const { visitor, user } = await startPortal();
  for (let round = 0; round < 11; round++)
    expect((await visitor.signIn(ADMIN_EMAIL, PASSWORD)).status).toBe(200);

  const burst = await Promise.all(Array.from({ length: 14 }, () => visitor.signIn(ADMIN_EMAIL, 'a guess')));
  expect(burst.filter(({ status }) => status === 401)).toHaveLength(10);
  const credentials = { email: ADMIN_EMAIL, password: PASSWORD };
  const limited = await visitor.send('POST', '/api/auth/sign-in/email', credentials, {
    'x-forwarded-for': '192.0.2.7',
  });
  expect([limited.status, limited.body.code]).toEqual([429, 'TOO_MANY_REQUESTS']);
  expect((await (await user()).get(DATA)).status).toBe(200);

  advanceClock(16 * MINUTE);
  expect((await visitor.signIn(ADMIN_EMAIL, PASSWORD)).status).toBe(200);
});

test('signing out, a new password and disabling each end the session on the server', async () => {
  const portal = await startPortal();
  const { admin, user, db } = portal;
  const [first, second] = [await user('first@example.com'), await user('second@example.com')];
  await admin.post('/api/auth/sign-out');
  await setPassword(portal, 'first@example.com', 'another long passphrase');
  await setDisabled(db, 'second@example.com', true);

  for (const client of [admin, first, second]) expect((await client.get(DATA)).status).toBe(401);
  expect((await first.signIn('first@example.com', 'another long passphrase')).status).toBe(200);
  expect((await second.signIn('second@example.com', PASSWORD)).body.code).toBe('BANNED_USER');
  await expect(setDisabled(db, ADMIN_EMAIL, true)).rejects.toThrow('last admin');
});

test('a session outlives a day only if it is refreshed', async () => {
  const { admin, user } = await startPortal();
  const idle = await user();
  advanceClock(23 * HOUR);
  expect((await admin.post('/api/auth/refresh')).status).toBe(204);
  advanceClock(2 * HOUR);
  expect((await admin.get(DATA)).status).toBe(200);
  expect((await idle.post('/api/auth/refresh')).status).toBe(401);
});

test('expired sessions are removed, and only those, unless the server is stopping', async () => {
  const { db, user, wait } = await startPortal();
  await user();
  await wait(25 * HOUR);
  const sessions = () => db.selectFrom('sessions').select('id').execute();

  await removeExpiredSessions(db, AbortSignal.abort());
  expect(await sessions()).toHaveLength(3);
  await removeExpiredSessions(db, new AbortController().signal);
  expect(await sessions()).toHaveLength(1);
});

test('token sync gets a verifiable token at sign-in and refresh, and DELETE at sign-out', async () => {
  const receiver = await startUpstream();
  const settings = { WATCHFLOOR_TOKEN_SYNC_URL: receiver.serve('/sync', ''), WATCHFLOOR_ALLOW_HOSTS: '' };
  const { admin, visitor } = await startPortal(settings);
  await admin.post('/api/auth/refresh');
  await admin.post('/api/auth/sign-out');

  await vi.waitFor(() =>
    expect(receiver.requests.map(({ method }) => method)).toEqual(['POST', 'POST', 'DELETE']),
  );
  const tokens = receiver.requests.map(({ headers }) => headers.authorization.replace('Bearer ', ''));
  expect(tokens[0]).not.toBe(tokens[1]);
  const keys = createLocalJWKSet((await visitor.get('/.well-known/jwks.json')).body);
  const { payload } = await jwtVerify(tokens[0], keys, { audience: receiver.url });
  expect([payload.email, payload.exp - payload.iat]).toEqual([ADMIN_EMAIL, 900]);
});

test('an imported Firebase password signs in, and is then stored our way', async () => {
  const { visitor, db } = await startPortal();
  const [salt, signerKey] = [randomBytes(8), randomBytes(64)];
  const key = scryptSync('short', salt, 32, { N: 2 ** 14, r: 8, p: 1 });
  const hash = createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(signerKey);
  const parameters = { signerKey, saltSeparator: Buffer.alloc(0), rounds: 8, memCost: 14 };
  const passwordHash = encodeFirebasePassword(parameters, { hash, salt });
  const account = {
    id: 'uid',
    email: 'Moved@example.com',
    name: 'Moved',
    role: 'user',
    disabled: false,
    passwordHash,
  };
  expect([await importAccount(db, account), await importAccount(db, account)]).toEqual([true, false]);

  expect((await visitor.signIn(account.email, 'wrong')).status).toBe(401);
  expect(await passwordHashOf(db, 'uid')).toBe(passwordHash);
  expect((await visitor.signIn(account.email, 'short')).body).toEqual({
    redirect: false,
    token: expect.any(String),
    user: expect.objectContaining({
      id: 'uid',
      email: 'moved@example.com',
      name: 'Moved',
      role: 'user',
      disabled: false,
    }),
  });
  expect(await passwordHashOf(db, 'uid')).not.toContain('firebase');
  expect((await visitor.signIn(account.email, 'short')).status).toBe(200);
});

test('a lock-out is recorded once, with whom it keeps out and from where', async () => {
  const { admin, visitor } = await startPortal();
  for (let guess = 0; guess < 12; guess++) await visitor.signIn(ADMIN_EMAIL, 'a guess');
  expect((await admin.get('/api/audit?q=Locked')).body.items).toMatchObject([
    { who: ADMIN_EMAIL, target: `${ADMIN_EMAIL} from 127.0.0.1, after 10 failures in 15 minutes` },
  ]);
});

test("a request that names another user than the cookie's does nothing, and signs nobody out", async () => {
  const { admin, user } = await startPortal();
  const naming = async (client) => ({
    'watchfloor-user': (await client.get('/api/auth/session')).body.user.id,
  });
  const [own, anothers] = [await naming(admin), await naming(await user())];
  const articles = '/api/collections/advisoryArticles';

  expect((await admin.send('POST', articles, { title: 'Mine' }, anothers)).status).toBe(401);
  await admin.send('POST', '/api/auth/sign-out', undefined, anothers);
  expect((await admin.send('GET', articles, undefined, own)).body.total).toBe(0);
});

test('a late sign-out ends only the sign-in that it names', async () => {
  const { admin } = await startPortal();
  const current = async () => (await admin.get('/api/auth/session')).body.signInId;
  const earlier = await current();
  await admin.signIn(ADMIN_EMAIL, PASSWORD);
  await admin.post(`/api/auth/sign-out?signInId=${earlier}`);
  expect((await admin.get('/api/portal')).status).toBe(200);
  await admin.post(`/api/auth/sign-out?signInId=${await current()}`);
  expect((await admin.get('/api/portal')).status).toBe(401);
});
