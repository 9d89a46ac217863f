import { expect, onTestFinished, test } from 'vitest';
import { startApp } from '#server/app.ts';
import { readConfig } from '#server/platform/config/config.ts';
import type { Environment } from '#server/platform/config/variables.ts';
import { createClient } from '#server/testing/client.ts';
import { withDelivery } from '#server/testing/delivery.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';

const own = (imageryUrl: string) => ({ imageryUrl, namesUrl: null, credit: 'Example Maps' });
const LOCAL_TILES = 'http://127.0.0.1:9/{z}/{x}/{y}.png';

async function startReplica(environment: Environment) {
  const app = await startApp(readConfig(environment), []);
  onTestFinished(app.stop);
  const client = createClient(app.localUrl);
  await client.signIn(ADMIN_EMAIL, PASSWORD);
  return async () => ({
    name: (await client.get('/api/auth/session')).body.productName,
    imagery: (await client.get('/api/portal')).body.tiles.imagery?.url,
  });
}

test('the name and tiles change at once on every replica, and go back to the variables', async () => {
  const defaults = { name: 'Lookout', imagery: 'https://tiles.example/{z}/{x}/{y}' };
  const { admin, environment } = await startPortal({
    WATCHFLOOR_NAME: defaults.name,
    WATCHFLOOR_TILES_IMAGERY_URL: defaults.imagery,
  });
  const seenByReplica = await startReplica(environment);
  expect(await seenByReplica()).toEqual(defaults);

  await admin.patch('/api/settings', { productName: ' Night Desk ', tiles: own(LOCAL_TILES) });
  expect(await seenByReplica()).toEqual({ name: 'Night Desk', imagery: LOCAL_TILES });

  await admin.patch('/api/settings', { productName: null, tiles: null });
  expect(await seenByReplica()).toEqual(defaults);
});

test('offline, tiles on a host that is not allowed are refused, and dropped if chosen earlier', async () => {
  const { admin, environment } = await startPortal();
  for (const tiles of ['esri', own('https://tiles.example/{z}/{x}/{y}')]) {
    const { status, body } = await admin.patch('/api/settings', { tiles });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('WATCHFLOOR_ALLOW_HOSTS')]);
  }

  expect((await admin.patch('/api/settings', { tiles: own(LOCAL_TILES) })).status).toBe(200);
  const seenByReplica = await startReplica({ ...environment, WATCHFLOOR_ALLOW_HOSTS: '' });
  expect((await seenByReplica()).imagery).toBeUndefined();
});

test('a name or template that would break a header or the map is refused', async () => {
  const { admin } = await startPortal();
  const before = (await admin.get('/api/settings')).body;
  for (const productName of [' ', 'Two\nlines', 'x'.repeat(61)]) {
    expect((await admin.patch('/api/settings', { productName })).status).toBe(400);
  }
  for (const template of [
    'http://127.0.0.1/map.png',
    'http://127.0.0.1/{z}/{x}/{y}?key={key}',
    'http://127.0.0.1;script-src/{z}/{x}/{y}',
    'http://127.0.0.1:99999/{z}/{x}/{y}',
    'https://*/{z}/{x}/{y}',
    'https://地図.example/{z}/{x}/{y}',
  ]) {
    const { body } = await admin.patch('/api/settings', { tiles: own(template) });
    expect(body.error.message, template).toContain('with {z}, {x} and {y}');
  }
  expect((await admin.get('/api/settings')).body).toEqual(before);
});

test('mail, chat and STIX take a new name without a restart', async () => {
  const { admin, mail, mailbox, addHook, raise, deliver } = await withDelivery();
  const hook = await addHook('slack');
  await admin.patch('/api/settings', { productName: 'Night Desk' });

  await mail?.send({ to: 'reader@example.com', subject: 'Hello', text: 'Hello' });
  expect(mailbox.mails[0]?.from?.name).toBe('Night Desk');

  await raise('Acme');
  await deliver();
  expect(hook.posts[0]?.body).toContain('Night Desk');

  const articles = '/api/collections/advisoryArticles';
  const { id } = (await admin.post(articles, { title: 'Invented' })).body;
  expect(JSON.stringify((await admin.get(`${articles}/${id}/export?format=stix`)).body)).toContain(
    'Night Desk',
  );
});
