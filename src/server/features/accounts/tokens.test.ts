import { expect, test } from 'vitest';
import { DAY } from '#server/platform/time.ts';
import { createClient } from '#server/testing/client.ts';
import { startPortal } from '#server/testing/portal.ts';
import { enrol } from '#server/testing/second-factor.ts';

const ADVISORIES = '/api/collections/advisoryArticles';

const statesOf = async (client) =>
  Object.fromEntries((await client.get('/api/tokens')).body.items.map(({ name, state }) => [name, state]));
const createWithKey = (client, more) =>
  client.send('POST', '/api/tokens', { name: 'Scraper', ...more }, { 'idempotency-key': 'k1' });

test('a token is shown once, stored hashed, and ends when it expires or is revoked', async () => {
  const { admin, app, db, wait, withToken } = await startPortal();
  const { id, token } = (await admin.post('/api/tokens', { name: 'Scraper', access: 'read' })).body;
  const [script, brief] = [createClient(app.localUrl, token), await withToken({ days: 1 })];
  expect(
    JSON.stringify([
      (await admin.get('/api/tokens')).body,
      await db.selectFrom('api_tokens').selectAll().execute(),
    ]),
  ).not.toContain(token);

  await wait(2 * DAY);
  expect([(await script.get(ADVISORIES)).status, (await brief.get(ADVISORIES)).status]).toEqual([200, 401]);
  await admin.delete(`/api/tokens/${id}`);
  expect((await script.get(ADVISORIES)).status).toBe(401);
  expect((await admin.send('GET', ADVISORIES, undefined, { authorization: `Bearer ${token}` })).status).toBe(
    401,
  );
});

test("a user gets neither a write token nor one above GREEN, and can't see or revoke another's", async () => {
  const { admin, user } = await startPortal();
  const member = await user();
  const { id } = (await admin.post('/api/tokens', { name: 'Mine' })).body;
  for (const wanted of [{ access: 'write' }, { tlp: 'AMBER' }]) {
    expect((await member.post('/api/tokens', { name: 'More', ...wanted })).status).toBe(403);
  }
  expect((await member.get('/api/tokens')).body.items).toEqual([]);
  expect((await member.delete(`/api/tokens/${id}`)).status).toBe(404);
});

test('a token does no more than its owner may do today', async () => {
  const { admin, app, user } = await startPortal();
  const owner = await user();
  const account = `/api/users/${(await owner.get('/api/auth/session')).body.user.id}`;
  await admin.patch(account, { role: 'admin' });
  const { token } = (await owner.post('/api/tokens', { name: 'Wide', access: 'write', tlp: 'RED' })).body;
  const script = createClient(app.localUrl, token);
  await admin.post(ADVISORIES, { id: 'green', tlp: 'GREEN' });
  await admin.post(ADVISORIES, { id: 'red', tlp: 'RED' });
  const outcomes = async () => ({
    green: (await script.get(`${ADVISORIES}/green`)).status,
    red: (await script.get(`${ADVISORIES}/red`)).status,
    write: (await script.post(ADVISORIES, { tlp: 'GREEN' })).status,
  });

  expect(await outcomes()).toEqual({ green: 200, red: 200, write: 201 });
  await admin.patch(account, { role: 'user' });
  expect(await outcomes()).toEqual({ green: 200, red: 404, write: 403 });
  await admin.patch(account, { disabled: true });
  expect(await outcomes()).toEqual({ green: 401, red: 401, write: 401 });
});

test('nothing above the ceiling is served or changed, by any road', async () => {
  const { admin, withToken } = await startPortal();
  const file = (await admin.post('/api/attachments?name=secret', 'secret')).body;
  await admin.post(ADVISORIES, {
    id: 'amber',
    title: 'Gateway secret',
    cves: 'CVE-2031-0042',
    attachments: [file],
  });
  await admin.post(ADVISORIES, { id: 'green', title: 'Gateway secret', tlp: 'RED' });
  await admin.patch(`${ADVISORIES}/green`, { title: 'Gateway', cves: 'CVE-2031-0042', tlp: 'GREEN' });
  await admin.post('/api/collections/keywords', { keyword: 'secret' });
  const report = {
    title: 'secret',
    category: 'Fire',
    level: 'minor',
    event_date: '2025-01-01T10:00:00Z',
    latitude: 1,
    longitude: 1,
  };
  const event = `/api/collections/scraped_events/${(await admin.post('/api/events/reports', report)).body.id}`;
  const [green, amber] = [await withToken({ access: 'write' }), await withToken({ tlp: 'AMBER' })];

  const roads = [
    ADVISORIES,
    ...['', '/revisions', '/export?format=md'].map((rest) => `${ADVISORIES}/amber${rest}`),
    `${ADVISORIES}/green/mentions`,
    '/api/search?q=gateway',
    `/api/attachments/${file.id}`,
    '/api/collections/keywords',
    '/api/export/keywords',
    '/api/collections/scraped_events',
    event,
  ];
  const reveals = async (client, path) => JSON.stringify((await client.get(path)).body).includes('secret');
  for (const path of roads)
    expect([path, await reveals(green, path), await reveals(amber, path)]).toEqual([path, false, true]);
  expect(await reveals(amber, `${ADVISORIES}/green/revisions`)).toBe(false);

  const attempts = [
    await green.patch(`${ADVISORIES}/amber`, { tlp: 'CLEAR' }),
    await green.delete(`${ADVISORIES}/amber`),
    await green.patch(event, {}),
    await green.post(`${ADVISORIES}/batch`, { items: [{ id: 'amber', tlp: 'CLEAR' }] }),
    await green.post(`${ADVISORIES}/green/revisions/1/restore`),
  ];
  expect(attempts.map(({ status }) => status)).toEqual([404, 404, 404, 403, 403]);
  expect((await green.post('/api/collections/cyber_news/batch', { items: [{ id: 'a' }] })).body.added).toBe(
    1,
  );
});

test("a disabled account's tokens stay ended when it is enabled, and nobody else's end", async () => {
  const { admin, app, user, withToken } = await startPortal();
  const [owner, anothers] = [await user(), await withToken()];
  const account = `/api/users/${(await owner.get('/api/auth/session')).body.user.id}`;
  const { token } = (await owner.post('/api/tokens', { name: 'Old' })).body;
  await admin.patch(account, { disabled: true });
  await admin.patch(account, { disabled: false });

  expect((await createClient(app.localUrl, token).get(ADVISORIES)).status).toBe(401);
  expect((await anothers.get(ADVISORIES)).status).toBe(200);
  expect(await statesOf(admin)).toEqual({ Old: 'ended', Script: 'active' });
  expect((await admin.get('/api/audit?q=Ended')).body.items).toMatchObject([
    { target: '“Old” (read, TLP:GREEN), of user@example.com, who was disabled' },
  ]);
});

test('each token shows why it does less than it was made for', async () => {
  const { admin, user, wait, withToken } = await startPortal();
  const owner = await user();
  const account = `/api/users/${(await owner.get('/api/auth/session')).body.user.id}`;
  await admin.patch(account, { role: 'admin' });
  await owner.post('/api/tokens', { name: 'Wide', tlp: 'AMBER' });
  await owner.post('/api/tokens', { name: 'Plain' });
  await owner.post('/api/tokens', { name: 'Brief', days: 1 });
  await withToken();
  await wait(2 * DAY);
  await admin.patch(account, { role: 'user' });
  expect(await statesOf(admin)).toEqual({
    Wide: 'limited',
    Plain: 'active',
    Brief: 'expired',
    Script: 'active',
  });

  await enrol(admin);
  await admin.send('PUT', '/api/sign-in-policy', { requireSecondFactor: true });
  expect(await statesOf(admin)).toEqual({
    Wide: 'suspended',
    Plain: 'suspended',
    Brief: 'expired',
    Script: 'active',
  });
});

test('a token that is asked for twice at once is one, which both replies hold', async () => {
  const { admin, app, user } = await startPortal();
  const [one, other] = await Promise.all([createWithKey(admin), createWithKey(admin)]);
  expect([one.status, other.status].sort()).toEqual([200, 201]);
  expect(other.body).toEqual(one.body);
  expect((await admin.get('/api/tokens')).body.total).toBe(1);
  expect((await admin.get('/api/audit?q=Scraper')).body.total).toBe(1);
  expect((await createClient(app.localUrl, one.body.token).get(ADVISORIES)).status).toBe(200);
  expect((await createWithKey(await user())).body.token).not.toBe(one.body.token);
});

test('a repeat gets no token if it asks for another, comes a day late, or follows its revoking', async () => {
  const { admin, app, wait } = await startPortal();
  const { id, token } = (await createWithKey(admin)).body;
  expect((await createWithKey(admin, { days: 7 })).body.error.message).toContain('other details');
  await wait(DAY);
  expect((await createWithKey(admin)).body.error.message).toContain("can't be shown again");
  await admin.delete(`/api/tokens/${id}`);
  expect((await createWithKey(admin)).body.error.message).toContain('has since been ended');
  expect((await admin.get('/api/tokens')).body.items).toEqual([]);
  expect((await createClient(app.localUrl, token).get(ADVISORIES)).status).toBe(401);
});
