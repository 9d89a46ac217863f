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
    'admin@example.com | admin | /api/settings',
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

test('the text filter finds capitals outside ASCII as they were typed', async () => {
  const { admin, withToken } = await startPortal();
  await withToken({ name: 'Økokrim Feed' });
  const { items } = (await admin.get(`/api/audit?q=${encodeURIComponent('Økokrim FEED')}`)).body;
  expect(items).toMatchObject([{ action: 'Created an API token' }]);
});
