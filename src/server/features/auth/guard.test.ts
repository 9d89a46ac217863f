import { expect, test } from 'vitest';
import { PASSWORD, startPortal } from '#server/testing/portal.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/collections.ts';

test('of all described routes, a visitor reaches only those for signing in, set-up and health', async () => {
  const { admin, visitor } = await startPortal();
  const open = [];
  for (const [path, methods] of Object.entries((await admin.get('/api/openapi.json')).body.paths)) {
    for (const method of Object.keys(methods)) {
      const { status } = await visitor.send(method.toUpperCase(), path.replace(/\{\w+\}/g, 'x'));
      if (status !== 401) open.push(`${method} ${path}`);
    }
  }
  expect(open.sort()).toEqual([
    'get /.well-known/jwks.json',
    'get /api/auth/session',
    'get /healthz',
    'post /api/auth/sign-in/email',
    'post /api/auth/sign-out',
    'post /api/set-up',
  ]);
  for (const path of ['/api/nothing', '/api/collections/nothing', '/%61pi/collections/geoArticles']) {
    expect((await visitor.get(path)).status).toBe(401);
  }
});

test("nobody signs up, sets their own role or reads another's profile", async () => {
  const { admin, visitor, user } = await startPortal();
  const account = { email: 'new@example.com', password: PASSWORD, name: 'new' };
  expect((await visitor.post('/api/auth/sign-up/email', account)).status).toBe(401);
  expect((await admin.post('/api/auth/sign-up/email', account)).status).toBe(404);

  const member = await user();
  const { items } = (await member.get('/api/collections/users')).body;
  expect(items).toEqual([{ id: expect.any(String), email: 'user@example.com', name: 'user', role: 'user' }]);
  const profile = `/api/collections/users/${items[0].id}`;
  expect((await member.patch(profile, { role: 'admin' })).status).toBe(403);
  expect((await member.post('/api/collections/users', { role: 'admin' })).status).toBe(403);
  expect((await member.post('/api/auth/update-user', { role: 'admin' })).status).toBe(404);
  expect((await member.get(profile)).body.role).toBe('user');
  expect((await admin.get(profile)).status).toBe(404);
});

test('only admins write to feeds, send batches and run sources', async () => {
  const member = await (await startPortal()).user();
  const answers = [
    await member.post('/api/collections/advisoryArticles/batch', { items: [] }),
    await member.get('/api/sources'),
    await member.post('/api/sources', {}),
    await member.post('/api/sources/preview', {}),
    await member.post('/api/sources/x/run'),
  ];
  for (const path of FEED_COLLECTIONS.map((name) => `/api/collections/${name}`)) {
    expect((await member.get(path)).status).toBe(200);
    answers.push(
      await member.post(path, {}),
      await member.patch(`${path}/x`, {}),
      await member.delete(`${path}/x`),
    );
  }
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([403]));
});
