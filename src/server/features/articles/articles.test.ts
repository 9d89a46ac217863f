import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { MINUTE } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { startPortal } from '#server/testing/portal.ts';
import { ON_POSTGRES } from '#server/testing/storage.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { upsertArticles } from './save.ts';
import { purgeDeletedArticles } from './trash.ts';

const ACTORS = '/api/collections/threatActorArticles';
const GEO = '/api/collections/geoArticles';

test('a new article is a draft, and the server says who wrote it and when', async () => {
  const member = await (await startPortal()).user();
  const sent = {
    subSection: 'state-alligned',
    createdAt: '2001-01-01',
    author: 'other@example.com',
    version: 9,
  };
  const { status, body } = await member.post(ACTORS, sent);
  expect(status).toBe(201);
  expect(body).toMatchObject({
    draft: true,
    tags: [],
    version: 1,
    author: 'user@example.com',
    threatActorType: 'State Alligned',
  });
  expect(Date.now() - Date.parse(body.createdAt)).toBeLessThan(MINUTE);
});

test('lists hold everything, newest first, and filter and page by field', async () => {
  const { admin } = await startPortal();
  const items = [
    {
      id: 'a',
      createdAt: '2025-01-01',
      subSection: 'terrorism',
      draft: false,
      tags: ['Law Sector', 'Financial Sector'],
    },
    { id: 'b', createdAt: '2025-03-01T00:00:00+02:00', subSection: 'terrorism', tags: ['Financial Sector'] },
    { id: 'c', createdAt: '2025-02-01', subSection: 'ransomware', draft: false, malware: 'Moth' },
  ];
  await admin.post(`${ACTORS}/batch`, { items });
  async function list(query) {
    const { body } = await admin.get(`${ACTORS}?${query}`);
    return `${body.items.map(({ id }) => id).join('')} of ${body.total}`;
  }

  expect(await list('')).toBe('bca of 3');
  expect(await list('limit=1&offset=1')).toBe('c of 3');
  expect(await list('subSection=terrorism')).toBe('ba of 2');
  expect(await list('draft=false')).toBe('ca of 2');
  expect(await list('tags=Law+Sector&tags=Financial+Sector')).toBe('ba of 2');
  expect(await list('tags=Financial+Sector&draft=false')).toBe('a of 1');
  expect(await list('malware=Moth')).toBe('c of 1');
});

test('edits of different fields merge, also when made at once, and a clash overwrites nothing', async () => {
  const { admin, user } = await startPortal();
  const colleague = await user();
  const original = (await admin.post(GEO, { title: 'Ports', body: { legal: 'L', social: 'S' } })).body;
  const path = `${GEO}/${original.id}`;

  await Promise.all([
    admin.patch(path, { version: 1, body: { legal: 'Isolate hosts' } }),
    colleague.patch(path, { ...original, body: { legal: 'L', social: 'S2' } }),
  ]);
  const clash = await colleague.patch(path, { version: 1, title: 'Other', body: { legal: 'Reset keys' } });

  expect([clash.status, clash.body.error.fields]).toEqual([409, ['body.legal']]);
  expect((await admin.get(path)).body).toMatchObject({
    version: 3,
    title: 'Ports',
    body: { legal: 'Isolate hosts', social: 'S2' },
  });
  expect((await admin.patch(path, { version: 7, title: 'Later' })).status).toBe(409);
  expect((await admin.patch(path, { body: { legal: '' } })).body.body).toEqual({ legal: '', social: 'S2' });
});

test('a deleted article is gone at once, can be undone for a minute, and is then purged', async () => {
  const { admin, db } = await startPortal();
  const path = `${GEO}/${(await admin.post(GEO, { title: 'Quay report' })).body.id}`;
  const traces = async () => [
    (await admin.get(path)).status,
    (await admin.get(GEO)).body.total,
    (await admin.get('/api/search?q=quay')).body.total,
  ];

  await admin.delete(path);
  await purgeDeletedArticles(db);
  expect(await traces()).toEqual([404, 0, 0]);
  expect((await admin.post(`${path}/undelete`)).body.title).toBe('Quay report');
  expect(await traces()).toEqual([200, 1, 1]);

  await admin.delete(path);
  advanceClock(MINUTE + 1000);
  await purgeDeletedArticles(db);
  expect((await admin.post(`${path}/undelete`)).status).toBe(404);
  expect(await db.selectFrom('article_revisions').selectAll().execute()).toEqual([]);
});

test.skipIf(ON_POSTGRES)('purged text is gone from the files, which only their owner can read', async () => {
  const { admin, db, config } = await startPortal();
  const files = () => readdirSync(config.dataFolder).map((name) => join(config.dataFolder, name));
  const isOnDisk = (text) => files().some((file) => readFileSync(file).includes(text));
  const { id } = (await admin.post(GEO, { title: 'Operation 秘密作' })).body;
  await admin.patch(`${GEO}/${id}`, { title: 'Quayside' });
  expect([isOnDisk('密作'), isOnDisk('uayside')]).toEqual([true, true]);

  await admin.delete(`${GEO}/${id}`);
  advanceClock(MINUTE + 1000);
  await purgeDeletedArticles(db);
  expect([isOnDisk('密作'), isOnDisk('uayside')]).toEqual([false, false]);
  for (const path of [config.dataFolder, ...files()]) expect(statSync(path).mode & 0o077).toBe(0);
});

test('a batch that names one article twice keeps both versions', async () => {
  const { admin } = await startPortal();
  const items = [
    { id: 'a', title: 'First', tags: ['Law Sector'] },
    { id: 'b', title: 'Other' },
    { id: 'a', title: 'Second', tags: [] },
  ];
  expect((await admin.post(`${GEO}/batch`, { items })).body).toEqual({ added: 2, updated: 1 });
  const revisions = (await admin.get(`${GEO}/a/revisions`)).body.items;
  expect(revisions.map(({ document }) => document.title)).toEqual(['Second', 'First']);
  expect((await admin.get(`${GEO}?tags=Law+Sector`)).body.total).toBe(0);
  expect((await admin.get('/api/search?q=second')).body.items).toMatchObject([{ id: 'a' }]);
});

test('a save made while a batch is being written is not lost', async () => {
  const { admin, app } = await startPortal();
  await admin.post(GEO, { id: 'a', title: 'Ports' });
  let colleague: Promise<unknown> | undefined;
  async function onArticleSaved() {
    colleague ??= admin.patch(`${GEO}/a`, { conclusion: 'From a colleague', version: 1 });
  }
  const writer = {
    ...app.platform,
    kind: ARTICLE_KINDS.geoArticles,
    email: 'scraper',
    reader: THE_PORTAL,
    onArticleSaved,
  };
  await upsertArticles(writer, [{ id: 'a', title: 'Quays' }]);
  await colleague;
  expect((await admin.get(`${GEO}/a`)).body).toMatchObject({
    version: 3,
    title: 'Quays',
    conclusion: 'From a colleague',
  });
});

test('articles under a subsection that no menu has can be listed together', async () => {
  const { admin } = await startPortal();
  const items = [
    { id: 'a', subSection: 'state-alligned' },
    { id: 'b', subSection: 'state-aligned' },
    { id: 'c' },
  ];
  await admin.post(`${ACTORS}/batch`, { items });
  const ids = async (query) => (await admin.get(`${ACTORS}?${query}`)).body.items.map(({ id }) => id).sort();
  expect(await ids('inMenu=false')).toEqual(['b', 'c']);
  expect(await ids('inMenu=true')).toEqual(['a']);
});
