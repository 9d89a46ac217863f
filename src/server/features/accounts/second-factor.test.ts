import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '#server/app.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { encrypt } from '#server/platform/encryption.ts';
import { sha256 } from '#server/platform/ids.ts';
import { MINUTE } from '#server/platform/time.ts';
import { createClient } from '#server/testing/client.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { appCode, beginSignIn, enrol } from '#server/testing/second-factor.ts';
import { setPassword } from './accounts.ts';

const DATA = '/api/collections/advisoryArticles';
const FACTOR = '/api/account/second-factor';
const EMAIL = 'user@example.com';

const statuses = (answers) => answers.map(({ status }) => status).sort();

async function startReplica({ environment }) {
  const app = await startApp(readConfig(environment), []);
  onTestFinished(app.stop);
  return { app };
}

test('the password alone opens nothing, and the code completes the sign-in', async () => {
  const { admin, visitor, db } = await startPortal();
  const { seed, recoveryCodes } = await enrol(admin);
  const finish = (code) => visitor.post('/api/auth/sign-in/second-factor', { code });
  expect((await finish(appCode(seed, 1))).body.code).toBe('CHALLENGE_EXPIRED');

  expect((await visitor.signIn(ADMIN_EMAIL, PASSWORD)).body).toEqual({ secondFactorNeeded: true });
  expect((await visitor.get(DATA)).status).toBe(401);
  const { headers } = await finish(appCode(seed, 1).replace(/^.../, '$& '));
  const cookie = headers
    .getSetCookie()
    .map((header) => header.split(';')[0])
    .join('; ');
  expect((await visitor.send('GET', DATA, undefined, { cookie })).status).toBe(200);
  expect((await finish(recoveryCodes[0])).body.code).toBe('CHALLENGE_EXPIRED');

  const stored = [];
  for (const table of ['second_factors', 'recovery_codes', 'sessions', 'audit']) {
    stored.push(await db.selectFrom(table).selectAll().execute());
  }
  for (const secret of [seed, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')]) {
    expect(JSON.stringify(stored)).not.toContain(secret);
  }
});

test('each code works once, even when two replicas get it at the same moment', async () => {
  const portal = await startPortal();
  const replica = await startReplica(portal);
  const { seed, recoveryCodes } = await enrol(portal.admin);
  for (const code of [appCode(seed, 1), recoveryCodes[0].toLowerCase()]) {
    const racers = [await beginSignIn(portal, ADMIN_EMAIL), await beginSignIn(replica, ADMIN_EMAIL)];
    expect(statuses(await Promise.all(racers.map((finish) => finish(code))))).toEqual([200, 401]);
  }
  const finish = await beginSignIn(portal, ADMIN_EMAIL);
  for (const code of [appCode(seed), appCode(seed, 4), '', '１２３４５６']) {
    expect((await finish(code)).body.code).toBe('INVALID_CODE');
  }
  expect((await portal.admin.get('/api/account')).body.recoveryCodesLeft).toBe(9);
});

test("old codes, old challenges and another account's recovery codes are refused", async () => {
  const portal = await startPortal();
  const { seed } = await enrol(portal.admin);
  const other = await enrol(await portal.user());
  const late = await beginSignIn(portal, ADMIN_EMAIL);
  advanceClock(6 * MINUTE);
  expect((await late(appCode(seed))).body.code).toBe('CHALLENGE_EXPIRED');

  const finish = await beginSignIn(portal, ADMIN_EMAIL);
  expect((await finish(appCode(seed, -2))).body.code).toBe('INVALID_CODE');
  expect((await finish(other.recoveryCodes[0])).body.code).toBe('INVALID_CODE');
  await setPassword(portal, ADMIN_EMAIL, 'another long passphrase');
  expect((await finish(appCode(seed))).body.code).toBe('CHALLENGE_EXPIRED');
});

test('wrong codes count towards the sign-in limit', async () => {
  const portal = await startPortal();
  const { recoveryCodes } = await enrol(portal.admin);
  const finish = await beginSignIn(portal, ADMIN_EMAIL);
  const burst = await Promise.all(Array.from({ length: 12 }, () => finish('wrong')));
  expect(statuses(burst)).toEqual([...Array(10).fill(401), 429, 429]);
  expect((await finish(recoveryCodes[0])).status).toBe(429);
  expect((await portal.visitor.signIn(ADMIN_EMAIL, PASSWORD)).status).toBe(429);
});

test('enrolling needs the password and a right code, expires, and ends the other sign-ins', async () => {
  const { admin, visitor } = await startPortal();
  await visitor.signIn(ADMIN_EMAIL, PASSWORD);
  const confirm = async (client, code) => (await client.post(`${FACTOR}/confirm`, { code })).status;
  expect((await admin.post(FACTOR, {})).status).toBe(403);
  const { seed, uri } = (await admin.post(FACTOR, { password: PASSWORD })).body;
  expect(uri).toMatch(`otpauth://totp/Watchfloor:admin%40example.com?issuer=Watchfloor&secret=${seed}`);
  expect(await confirm(admin, appCode(seed, 9))).toBe(403);
  expect(await confirm(visitor, appCode(seed))).toBe(409);
  advanceClock(16 * MINUTE);
  expect(await confirm(admin, appCode(seed))).toBe(409);
  expect((await admin.get('/api/account')).body.secondFactor).toBe('none');

  await enrol(admin);
  expect([(await admin.get(DATA)).status, (await visitor.get(DATA)).status]).toEqual([200, 401]);
});

test('replacing, renewing and removing need both factors', async () => {
  const { admin, visitor } = await startPortal();
  const [first, second, third] = (await enrol(admin)).recoveryCodes;
  for (const path of [FACTOR, `${FACTOR}/recovery-codes`, `${FACTOR}/remove`]) {
    expect((await admin.post(path, { password: PASSWORD })).status).toBe(403);
    expect((await admin.post(path, { code: first })).status).toBe(403);
  }
  const proof = (code) => ({ password: PASSWORD, code });
  expect((await admin.post(FACTOR, proof(first))).status).toBe(200);
  const renewed = (await admin.post(`${FACTOR}/recovery-codes`, proof(second))).body.recoveryCodes;
  expect((await admin.post(`${FACTOR}/remove`, proof(third))).status).toBe(403);
  expect((await admin.post(`${FACTOR}/remove`, proof(renewed[0]))).status).toBe(204);
  expect((await visitor.signIn(ADMIN_EMAIL, PASSWORD)).body.user.email).toBe(ADMIN_EMAIL);
});

test('when it is required, a user without one can do nothing but enrol, and their tokens wait too', async () => {
  const { app, admin, user } = await startPortal();
  const member = await user();
  const script = createClient(
    app.localUrl,
    (await member.post('/api/tokens', { name: 'Script' })).body.token,
  );
  await enrol(admin);
  await admin.send('PUT', '/api/sign-in-policy', { requireSecondFactor: true });

  const reached = [];
  for (const { method, url } of app.routes) {
    if (!/^\/api\/(?!auth\/|set-up)/.test(url) || !/GET|POST|PUT|PATCH|DELETE/.test(method)) continue;
    const { status } = await member.send(method, url.replace(/:\w+|\*/g, 'x'));
    if (status !== 403) reached.push(`${method} ${url}`);
  }
  expect(reached).toEqual(['GET /api/account', `POST ${FACTOR}`, `POST ${FACTOR}/confirm`]);
  expect((await script.get(DATA)).status).toBe(403);
  expect((await member.get('/api/auth/session')).body.mustEnrol).toBe(true);

  const { recoveryCodes } = await enrol(member);
  expect(statuses([await member.get(DATA), await script.get(DATA)])).toEqual([200, 200]);
  expect((await member.get('/api/auth/session')).body.mustEnrol).toBeUndefined();
  expect((await member.post(`${FACTOR}/remove`, { password: PASSWORD, code: recoveryCodes[0] })).status).toBe(
    409,
  );
});

test('a password reset keeps the second factor, and only a reset of that removes it', async () => {
  const { admin, user, visitor } = await startPortal();
  const member = await user();
  await enrol(member);
  const { id } = (await member.get('/api/auth/session')).body.user;
  await admin.delete(`/api/users/${id}/second-factor`);
  expect((await member.get(DATA)).status).toBe(401);
  await member.signIn(EMAIL, PASSWORD);
  expect((await member.get('/api/account')).body).toMatchObject({
    secondFactor: 'none',
    recoveryCodesLeft: 0,
  });

  await enrol(member);
  const [, token] = (await admin.post(`/api/users/${id}/password-reset`)).body.link.split('#');
  const password = 'another long passphrase';
  const { headers } = await visitor.post('/api/auth/link/password', { token, password });
  expect(headers.getSetCookie()).toEqual([]);
  expect((await visitor.signIn(EMAIL, password)).body).toEqual({ secondFactorNeeded: true });
});

test('a seed stored under another secret keeps the account shut, but for its recovery codes', async () => {
  const portal = await startPortal();
  const { seed, recoveryCodes } = await enrol(await portal.user());
  await portal.db
    .updateTable('second_factors')
    .set({ seed: encrypt('another secret', seed) })
    .execute();

  const finish = await beginSignIn(portal, EMAIL);
  expect((await finish(appCode(seed, 1))).body.code).toBe('INVALID_CODE');
  expect((await finish(recoveryCodes[0])).status).toBe(200);
  const { items } = (await portal.admin.get('/api/users')).body;
  expect(items.map(({ secondFactor }) => secondFactor)).toEqual(['none', 'unreadable']);
  const hashes = await portal.db.selectFrom('recovery_codes').select('hash').execute();
  expect(hashes).toContainEqual({ hash: sha256(recoveryCodes[1].replaceAll('-', '')) });
});

test("a stale copy of the policy doesn't undo a colleague's change, which is recorded in words", async () => {
  const { admin } = await startPortal();
  await enrol(admin);
  const save = async (policy) => (await admin.send('PUT', '/api/sign-in-policy', policy)).body;
  const stale = (await admin.get('/api/sign-in-policy')).body;
  await save({ ...stale, requireSecondFactor: true });
  expect(await save(stale)).toEqual({ requireSecondFactor: true, version: 2 });
  expect((await admin.get('/api/audit?q=policy')).body.items).toMatchObject([
    { action: 'Changed the sign-in policy', target: 'Require a second factor: no → yes' },
  ]);
});
