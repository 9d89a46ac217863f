import { expect, test } from 'vitest';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';

const GEO = '/api/collections/geoArticles';

test('it records who did what from where, without text or secrets, and cannot be changed', async () => {
  const { admin, visitor, user, db, withToken } = await startPortal();
  const member = await user();
  const script = await withToken({ access: 'write' });
  const before = (await admin.get('/api/audit')).body.total;

  await visitor.signIn('a secret in the wrong field', 'secret');
  await visitor.signIn(ADMIN_EMAIL, 'wrong secret');
  await member.post(GEO, { id: 'a', title: 'secret' });
  await member.patch(`${GEO}/a`, { title: 5 });
  await member.get(`${GEO}/a/export?format=md`);
  await member.get('/api/feeds/geo_news/export?q=secret');
  await member.delete(`${GEO}/a`);
  await script.post('/api/collections/geo_news/batch', { items: [{ title: 'secret' }] });
  await admin.post('/api/import/keywords?dryRun=1', 'keyword\nsecret');
  await admin.patch('/api/settings', { trashDays: 3 });

  const { items, total } = (await admin.get('/api/audit')).body;
  const recorded = items.slice(0, total - before).reverse();
  expect(recorded.map(({ who, area, target }) => `${who} | ${area} | ${target}`)).toEqual([
    'visitor | sign-in | ',
    'admin@example.com | sign-in | ',
    'user@example.com | article | geoArticles/a version 1 (draft, TLP:AMBER)',
    `user@example.com | export | ${GEO}/a/export`,
    'user@example.com | export | /api/feeds/geo_news/export',
    'user@example.com | article | geoArticles/a',
    'admin@example.com (token Script) | import | /api/collections/geo_news/batch',
    'admin@example.com | admin | Days in the trash: 3',
  ]);
  expect(new Set(recorded.map(({ address }) => address))).toEqual(new Set(['127.0.0.1']));
  expect(JSON.stringify(items)).not.toContain('secret');

  const csv = (await admin.get('/api/audit/export?area=article&q=DELETED')).body.trim().split('\r\n');
  expect(csv.slice(1)).toEqual([
    expect.stringContaining('"user@example.com","127.0.0.1","article","Deleted"'),
  ]);
  await expect(db.deleteFrom('audit').execute()).rejects.toThrow('append-only');
  await expect(db.updateTable('audit').set({ who: 'nobody' }).execute()).rejects.toThrow('append-only');
});

test('a change names its settings or fields, and no text that could be a secret', async () => {
  const { admin } = await startPortal();
  const latest = async () => (await admin.get('/api/audit?limit=1')).body.items[0];

  await admin.patch('/api/settings', { productName: 'Lookout', tiles: 'bundled', cveLookup: true });
  const entry = await latest();
  expect(entry).toMatchObject({
    action: 'Changed settings',
    target: 'Product name; Map tiles; CVE look-up: on',
  });
  await admin.patch('/api/settings', {});
  expect(await latest()).toEqual(entry);

  const channel = { kind: 'webhook', name: 'Hook', url: 'http://127.0.0.1:9/hook' };
  const { id } = (await admin.post('/api/channels', channel)).body;
  await admin.patch(`/api/channels/${id}`, { url: 'http://127.0.0.1:9/secret', enabled: false });
  expect((await latest()).target).toBe(`/api/channels/${id} (url; enabled: off)`);
});

test('the text filter finds capitals outside ASCII as they were typed', async () => {
  const { admin, withToken } = await startPortal();
  await withToken({ name: 'Økokrim Feed' });
  const { items } = (await admin.get(`/api/audit?q=${encodeURIComponent('Økokrim FEED')}`)).body;
  expect(items).toMatchObject([{ action: 'Created an API token' }]);
});
