import { expect, test } from 'vitest';
import { PASSWORD, startPortal } from '#server/testing/portal.ts';
import { FEED_COLLECTIONS } from '#shared/feeds/kinds.ts';

test('a visitor learns nothing from an unknown or oddly spelt address', async () => {
  const { visitor } = await startPortal();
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
