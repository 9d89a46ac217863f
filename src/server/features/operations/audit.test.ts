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
  await member.post(GEO, { id: 'a', title: 'Port strike', conclusion: 'secret' });
  await member.patch(`${GEO}/a`, { title: 5 });
  await member.get('/api/feeds/geo_news/export?q=secret');
  await member.delete(`${GEO}/a`);
  await script.post('/api/collections/geo_news/batch', { items: [{ title: 'Port shuts' }] });
  await script.post('/api/collections/geo_news/batch', { items: [{ title: 'Port shuts' }] });
  await admin.post('/api/import/keywords?dryRun=1', 'keyword\nsecret');
  await admin.post('/api/import/keywords', 'keyword\ncurfew\n!!');

  const { items, total } = (await admin.get('/api/audit')).body;
  const recorded = items.slice(0, total - before).reverse();
  expect(recorded.map(({ who, area, target }) => `${who} | ${area} | ${target}`)).toEqual([
    'visitor | sign-in | ',
    'admin@example.com | sign-in | ',
    expect.stringMatching(/^user@example.com \| article \| “Port strike”; /),
    'user@example.com | export | as CSV',
    expect.stringMatching(/^user@example.com \| article \| “Port strike”; /),
    'admin@example.com (token Script) | import | 1 added, 0 updated; “Port shuts”',
    'admin@example.com | import | 1 added, 0 updated, 0 unchanged, 1 refused; “curfew”',
  ]);
  expect(new Set(recorded.map(({ address }) => address))).toEqual(new Set(['127.0.0.1']));
  expect(JSON.stringify(items)).not.toContain('secret');

  const csv = (await admin.get('/api/audit/export?area=article&q=DELETED')).body.trim().split('\r\n');
  expect(csv.slice(1)).toEqual([
    expect.stringContaining('"user@example.com","127.0.0.1","article","Deleted '),
  ]);
  await expect(db.deleteFrom('audit').execute()).rejects.toThrow('append-only');
  await expect(db.updateTable('audit').set({ who: 'nobody' }).execute()).rejects.toThrow('append-only');
});

test("an article's title is shown and found until the article is purged, and is never stored here", async () => {
  const { admin, db } = await startPortal();
  const find = async (q) => (await admin.get(`/api/audit?area=article&q=${q}`)).body.items;
  await admin.post(GEO, { id: 'a', title: 'Kidnap risk' });
  await admin.delete(`${GEO}/a`);
  expect(await find('kidnap')).toMatchObject([
    { action: expect.stringMatching(/^Deleted/), target: expect.stringMatching(/^“Kidnap risk”; /) },
    { action: expect.stringMatching(/^Created/) },
  ]);
  expect(JSON.stringify(await db.selectFrom('audit').selectAll().execute())).not.toContain('Kidnap');

  await admin.delete('/api/trash/geoArticles/a');
  expect(await find('kidnap')).toEqual([]);
  expect((await find('deleted'))[0].target).toMatch(/^Since purged, with its title; /);
});

test('a channel that is added, raised and deleted is named each time, without its address', async () => {
  const { admin } = await startPortal();
  const channel = { kind: 'webhook', name: 'Hook', url: 'http://127.0.0.1:9/secret' };
  const { id } = (await admin.post('/api/channels', channel)).body;
  await admin.patch(`/api/channels/${id}`, { ceiling: 'RED', url: 'http://127.0.0.1:9/other-secret' });
  await admin.patch(`/api/channels/${id}`, { ceiling: 'RED' });
  await admin.delete(`/api/channels/${id}`);

  const { items } = (await admin.get('/api/audit?q=channel')).body;
  const rest =
    'Sending: yes; Told of shared indicators: no; Kinds of watch: “sites, trips, suppliers, products, countries, keywords”; Lowest level: “minor”; Host: “127.0.0.1:9”; Address: set; Signing secret: set';
  expect(items.map(({ action, target }) => `${action}: ${target}`)).toEqual([
    `Deleted a channel: “Hook”; Kind: “webhook”; TLP ceiling: “RED”; ${rest}`,
    'Changed a channel: “Hook”; TLP ceiling: “GREEN” → “RED”; Address: changed',
    `Added a channel: “Hook”; Kind: “webhook”; TLP ceiling: “GREEN”; ${rest}`,
  ]);
});

test('an import in several transactions has an entry in the first and in the last', async () => {
  const { admin } = await startPortal();
  const keywords = Array.from({ length: 600 }, (_, index) => `word${index}`);
  await admin.post('/api/import/keywords', ['keyword', ...keywords].join('\n'));
  expect((await admin.get('/api/audit?area=import')).body.items).toMatchObject([
    { action: 'Imported keywords', target: expect.stringMatching(/^600 added, .*“word19”, and more$/) },
    { action: 'Began to import keywords' },
  ]);
});

test('the text filter finds capitals outside ASCII as they were typed', async () => {
  const { admin, withToken } = await startPortal();
  await withToken({ name: 'Økokrim Feed' });
  const { items } = (await admin.get(`/api/audit?q=${encodeURIComponent('Økokrim FEED')}`)).body;
  expect(items).toMatchObject([{ action: 'Created an API token' }]);
});
