import { expect, test } from 'vitest';
import { HOUR } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { PASSWORD, startPortal } from '#server/testing/portal.ts';

async function withoutAdmin() {
  const { app, visitor, user } = await startPortal({
    WATCHFLOOR_ADMIN_EMAIL: '',
    WATCHFLOOR_ADMIN_PASSWORD: '',
  });
  const token = new URL(app.setUpUrl).hash.slice(1);
  const setUp = (changes) =>
    visitor.post('/api/set-up', { token, email: 'first@example.com', password: PASSWORD, ...changes });
  return { visitor, user, setUp };
}

test('the set-up link creates one admin, and a refused password does not use it up', async () => {
  const { visitor, setUp } = await withoutAdmin();
  expect((await setUp({ token: 'guessed' })).status).toBe(403);
  expect((await setUp({ password: 'short' })).body.error.message).toContain('8 to 256 characters');

  const racing = await Promise.all([setUp(), setUp()]);
  expect(racing.map(({ status }) => status).sort()).toEqual([201, 403]);
  expect((await setUp({ email: 'second@example.com' })).status).toBe(403);

  await visitor.signIn('first@example.com', PASSWORD);
  expect((await visitor.get('/api/auth/session')).body.user.role).toBe('admin');
});

test('the set-up link expires', async () => {
  const { setUp } = await withoutAdmin();
  advanceClock(HOUR + 1000);
  expect((await setUp()).status).toBe(403);
});

test('whoever was signed in to an account does not become the first admin with it', async () => {
  const { user, setUp } = await withoutAdmin();
  const earlier = await user('first@example.com');
  expect((await setUp({ password: 'another long passphrase' })).status).toBe(201);
  expect((await earlier.get('/api/users')).status).toBe(401);
});
