import { expect, test, vi } from 'vitest';
import { startApp } from '#server/app.ts';
import { readConfig } from '#server/platform/config/config.ts';
import { HOUR } from '#server/platform/time.ts';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, NEWS, rssOf, runDueSources, STORY, withFeed } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

test('a rewritten headline is updated in place, though its guid changed', async () => {
  const pubDate = 'Tue, 14 Jan 2025 18:30:00 PST';
  const { source, upstream, stored } = await withFeed(rssOf({ ...STORY, guid: 'port-shuts-7', pubDate }));
  expect(await source.run()).toMatchObject({
    status: 'ok',
    read: 1,
    added: 1,
    updated: 0,
    skipped: 0,
    error: null,
  });
  const [{ id }] = await stored();

  upstream.serve('/feed', rssOf({ ...STORY, title: 'Port reopens', guid: 'port-reopens-7', pubDate }));
  expect(await source.run()).toMatchObject({ status: 'ok', added: 0, updated: 1 });
  expect(await stored()).toEqual([
    {
      id,
      arrivedAt: expect.any(String),
      title: 'Port reopens',
      link: STORY.link,
      date: '2025-01-15T02:30:00.000Z',
      source: 'Test rss',
    },
  ]);
});

test('an item with no guid, or dated ahead, is stored once and its date does not move', async () => {
  const ahead = {
    title: 'Ahead',
    link: 'https://news.example/8',
    pubDate: new Date(Date.now() + 7 * HOUR).toUTCString(),
  };
  const { source, stored } = await withFeed(rssOf(STORY, ahead));
  await source.run();
  const first = await stored();
  expect(Date.parse(first[0].date)).toBeLessThanOrEqual(Date.now());

  for (const _poll of [2, 3]) {
    advanceClock(5 * HOUR);
    expect(await source.run()).toMatchObject({ status: 'unchanged', read: 2, added: 0, updated: 0 });
  }
  expect(await stored()).toEqual(first);
});

test('an item that an admin deleted does not come back', async () => {
  const { source, upstream, admin, stored } = await withFeed(rssOf(STORY));
  await source.run();
  await admin.delete(`${NEWS}/${(await stored())[0].id}`);
  upstream.serve('/feed', rssOf({ ...STORY, title: 'Port reopens' }));
  await source.run();
  expect(await stored()).toEqual([]);
});

test('a preview shows incomplete items and stores nothing, and a run skips and counts them', async () => {
  const { source, upstream, admin, stored } = await withFeed(rssOf({}, STORY));
  const preview = (path) =>
    admin.post('/api/sources/preview', { kind: 'rss', url: `${upstream.url}${path}` });
  expect((await preview('/feed')).body.items).toMatchObject([{ problem: expect.any(String) }, STORY]);
  expect(await preview('/gone')).toMatchObject({
    status: 422,
    body: { error: { message: expect.stringContaining('404') } },
  });
  expect(await stored()).toEqual([]);
  expect(await source.run()).toMatchObject({ status: 'ok', read: 2, added: 1, skipped: 1 });
});

test('a large reply is stored whole, without its one oversized item', async () => {
  const stories = Array.from({ length: 300 }, (_, index) => ({
    title: 'x'.repeat(900),
    link: `https://news.example/${index}`,
  }));
  const { source } = await withFeed(
    rssOf(...stories, { title: 'Huge', link: `https://news.example/${'x'.repeat(200_000)}` }),
  );
  expect(await source.run()).toMatchObject({ status: 'ok', read: 301, added: 300, skipped: 1 });
});

test('a new source first runs by itself one interval later, and once among rivals', async () => {
  const { app, upstream, stored } = await withFeed(rssOf(STORY));
  await runDueSources(app.platform);
  expect(upstream.requests).toHaveLength(0);

  advanceClock(2 * HOUR);
  await Promise.all([runDueSources(app.platform), runDueSources(app.platform)]);
  await vi.waitFor(async () => expect(await stored()).toHaveLength(1));
  expect(upstream.requests).toHaveLength(1);
});

test('the defaults are created and collected at the first start online, and a failing one stops no other', async () => {
  const upstream = await startUpstream();
  const defaults = ['/broken', '/feed'].map((path) => ({
    name: path,
    kind: 'rss',
    url: `${upstream.url}${path}`,
    collection: 'cyber_news',
  }));
  upstream.serve('/feed', rssOf(STORY));
  const { admin, environment } = await startPortal({}, defaults);
  const statuses = async () => (await admin.get('/api/feeds/status')).body.items;
  expect(await statuses()).toEqual([]);

  for (const _start of [1, 2]) {
    const online = await startApp(readConfig({ ...environment, WATCHFLOOR_OFFLINE: '0' }), defaults);
    await vi.waitFor(
      async () => expect((await statuses()).map(({ state }) => state)).toEqual(['failing', 'ok']),
      10_000,
    );
    await online.stop();
  }
  expect((await statuses())[0].lastError).toContain('404');
  expect((await admin.get(NEWS)).body.total).toBe(1);
});

test("RansomLook's history is fetched once, and a month that failed is a warning and is tried again", async () => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const posts = (...names) =>
    JSON.stringify(
      names.map((post_title) => ({ post_title, group_name: 'moth', discovered: '2025-01-02 03:04:05' })),
    );
  const now = new Date();
  const months = Array.from({ length: 25 }, (_, back) =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back))
      .toISOString()
      .slice(0, 7)
      .replace('-', '/'),
  );
  for (const month of months.slice(0, 24)) upstream.serve(`/api/posts/${month}`, posts(`Victim of ${month}`));
  const source = await addSource(admin, 'ransomlook', upstream.serve('/api/last/2', posts('One', 'Two')));

  expect(await source.run()).toMatchObject({
    status: 'ok',
    added: 26,
    warnings: [expect.stringContaining('404')],
  });
  upstream.serve(`/api/posts/${months[24]}`, '[]');
  upstream.serve('/api/last/2', posts('One', 'Two', 'Three'));
  upstream.requests.length = 0;
  expect(await source.run()).toMatchObject({ added: 1, updated: 0, warnings: [] });
  expect(upstream.requests.map(({ url }) => url)).toEqual(['/api/last/2', `/api/posts/${months[24]}`]);
});

test('a source with a wrong kind, address or collection is refused by name', async () => {
  const { admin } = await startPortal();
  const good = { name: 'Wire', kind: 'rss', url: 'http://127.0.0.1/feed', collection: 'geo_news' };
  for (const wrong of [
    { kind: 'fax' },
    { url: 'ftp://127.0.0.1/feed' },
    { collection: undefined },
    { collection: 'scraped_events' },
  ]) {
    const { status, body } = await admin.post('/api/sources', { ...good, ...wrong });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(Object.keys(wrong)[0])]);
  }
  expect((await admin.post('/api/sources/none/run')).status).toBe(404);
  expect((await admin.get('/api/sources')).body.total).toBe(0);
});

test('a source that is renamed gives its events the new name, and no second credit', async () => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(admin, 'georss', upstream.serve('/feed', readFixture('georss.xml')));
  await source.run();
  await admin.patch(`/api/sources/${source.id}`, { name: 'Weather office' });
  await source.run();
  const [event] = (await admin.get('/api/collections/scraped_events')).body.items;
  expect(event).toMatchObject({ source: 'Weather office', credits: [{ source: 'Weather office' }] });
});

test("an address that is changed during a run is not asked with the old one's validators", async () => {
  const { source, upstream, admin } = await withFeed(rssOf(STORY));
  const url = upstream.serve('/new', rssOf(STORY));
  upstream.serve('/feed', async (_request, response) => {
    await admin.patch(`/api/sources/${source.id}`, { url });
    response.writeHead(200, { etag: '"old"' }).end(rssOf(STORY));
  });
  await source.run();
  await source.run();
  expect(upstream.requests.map(({ url, headers }) => [url, headers['if-none-match']])).toEqual([
    ['/feed', undefined],
    ['/new', undefined],
  ]);
});

test('a preview of an index warns of a part that fails, and fails when all do', async () => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const url = upstream.serve('/index', rssOf({ link: '/gone.xml' }, { link: '/alert.xml' }));
  const preview = () => admin.post('/api/sources/preview', { kind: 'cap', url });
  expect((await preview()).status).toBe(422);

  upstream.serve('/alert.xml', readFixture('cap.xml'));
  expect((await preview()).body).toMatchObject({ total: 1, warnings: [expect.stringContaining('404')] });
});
