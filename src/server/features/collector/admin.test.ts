import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, rssOf, STORY, withFeed } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

test("a preview of a site's home page finds its feed", async () => {
  const { admin, upstream } = await withFeed(rssOf(STORY));
  const url = upstream.serve(
    '/',
    '<!doctype html><html><head><link rel="alternate" type="application/rss+xml" href="/feed"></head></html>',
  );
  expect((await admin.post('/api/sources/preview', { kind: 'rss', url })).body).toMatchObject({
    url: `${upstream.url}/feed`,
    items: [STORY],
  });
});

test('a source without an address is fed by uploads, and a wrong file does not make it failing', async () => {
  const { admin } = await startPortal();
  const { id } = (
    await admin.post('/api/sources', { name: 'Air gap', kind: 'rss', url: null, collection: 'cyber_news' })
  ).body;
  const upload = async (file) => (await admin.post(`/api/sources/${id}/upload`, file)).body;

  expect(await upload(rssOf({ ...STORY, title: 'x' }, { link: '/relative' }))).toMatchObject({
    status: 'ok',
    added: 1,
  });
  expect(await upload('{"not": "a feed"}')).toMatchObject({ status: 'failed' });
  expect((await admin.get('/api/sources')).body.items).toMatchObject([{ state: 'ok', nextRunAt: null }]);
  expect((await admin.post(`/api/sources/${id}/run`)).status).toBe(400);
});

test('exported OPML imports into another portal, once, and a dry run stores nothing', async () => {
  const [first, second] = [await startPortal(), await startPortal()];
  const feed = {
    name: 'Ports & "Quays" <daily>',
    kind: 'rss',
    url: 'https://news.example/feed?a=1&b=2',
    collection: 'geo_news',
  };
  await first.admin.post('/api/sources', feed);
  const opml = (await first.admin.get('/api/sources/export')).body;

  for (const [query, added] of [
    ['?dryRun=1', 1],
    ['', 1],
    ['', 0],
  ]) {
    expect((await second.admin.post(`/api/import/opml${query}`, opml)).body).toEqual({
      added,
      updated: 0,
      problems: [],
    });
  }
  expect((await second.admin.get('/api/sources')).body.items).toMatchObject([feed]);
  expect((await second.admin.post('/api/import/opml', 'name,url')).status).toBe(400);
});

test("an admin's write token manages sources, and a read token can't see their addresses", async () => {
  const { withToken } = await startPortal();
  const [writer, reader] = [await withToken({ access: 'write' }), await withToken({ tlp: 'RED' })];
  const url = (await startUpstream()).serve('/feed', rssOf(STORY));
  const source = await addSource(writer, 'rss', url, 'cyber_news');
  expect(await source.run()).toMatchObject({ status: 'ok', added: 1 });
  expect(await source.details()).toMatchObject({ url });

  const statuses = (path) => Promise.all([writer, reader].map(async (one) => (await one.get(path)).status));
  expect(await statuses('/api/sources')).toEqual([200, 403]);
  expect(await statuses('/api/sources/export')).toEqual([200, 403]);
  expect(await statuses('/api/settings/retention')).toEqual([403, 403]);
});
