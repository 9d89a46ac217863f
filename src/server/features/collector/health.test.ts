import { expect, test } from 'vitest';
import { exclusively } from '#server/platform/database/engine-of.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/time.ts';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, rssOf, runDueSources, STORY, withFeed } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { recordSuccess } from './health.ts';
import { requireSource, SOURCES_LOCK, updateSource } from './source-store.ts';

const down = (_request, response) => response.writeHead(500).end();
const minutesToNextRun = async (source) =>
  Math.round((Date.parse((await source.details()).nextRunAt) - Date.now()) / MINUTE);
const quakes = (count) =>
  JSON.stringify({
    type: 'FeatureCollection',
    features: Array.from({ length: count }, (_, n) => ({
      id: `quake${n}`,
      properties: { title: `Quake ${n}`, type: 'earthquake', time: Date.now() - n * HOUR },
      geometry: { type: 'Point', coordinates: [n, 10] },
    })),
  });

test('runs by hand that fail neither move the next run nor lengthen the wait after it', async () => {
  const { source, app, wait } = await withFeed(down);
  const { nextRunAt } = await source.details();
  for (let run = 0; run < 5; run++) await source.run();
  expect(await source.details()).toMatchObject({ state: 'failing', nextRunAt });

  await wait(31 * MINUTE);
  await runDueSources(app.platform);
  await expect.poll(() => minutesToNextRun(source)).toBe(30);
});

test("an upload leaves the health and the schedule of the source's address as they were", async () => {
  const { source, admin, stored, wait } = await withFeed(down);
  await source.run();
  const { state, problem, lastError, lastSuccessAt, nextRunAt } = await source.details();
  await wait(5 * MINUTE);

  expect((await admin.post(`/api/sources/${source.id}/upload`, rssOf(STORY))).body.added).toBe(1);
  expect(await stored()).toHaveLength(1);
  expect(await source.details()).toMatchObject({ state, problem, lastError, lastSuccessAt, nextRunAt });
  expect((await source.details()).updatedAt).toEqual(expect.any(String));
});

test('only the first upload to a source that never answered is history', async () => {
  const { source, admin } = await withFeed(down);
  await admin.post('/api/collections/keywords', { keyword: 'port' });
  const date = new Date().toUTCString();
  const later = { title: 'Port reopens', link: 'https://news.example/8', pubDate: date };
  await admin.post(`/api/sources/${source.id}/upload`, rssOf({ ...STORY, pubDate: date }));
  await admin.post(`/api/sources/${source.id}/upload`, rssOf(later));

  const { items } = (await admin.get('/api/collections/alerts?quiet=false')).body;
  expect(items.map(({ title }) => title)).toEqual([later.title]);
});

test('a source that had items and now lists none warns everyone, until it has items again', async () => {
  const { source, upstream, user, wait } = await withFeed(rssOf(STORY));
  await source.run();
  const { lastSuccessAt } = await source.details();
  await wait(DAY);
  const reader = await user();
  const status = async () => (await reader.get('/api/feeds/status')).body.items[0];

  upstream.serve('/feed', rssOf());
  await source.run();
  await source.run();
  expect(await status()).toMatchObject({
    state: 'empty',
    problem: 'It used to list items, and now lists none.',
    updatedAt: lastSuccessAt,
  });

  upstream.serve('/feed', rssOf(STORY));
  await source.run();
  expect(await status()).toMatchObject({ state: 'unchanged', problem: null });
});

test.each([
  ['a short list of earthquakes may run out', 2, null],
  ['a long list of earthquakes does not run out at once', 40, expect.stringContaining('lists none')],
])('%s', async (_name, count, problem) => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(admin, 'usgs', upstream.serve('/quakes', quakes(count)));
  expect((await source.run()).added).toBe(count);
  upstream.serve('/quakes', quakes(0));
  await source.run();
  expect(await source.details()).toMatchObject({ state: 'empty', problem });
});

test.each([
  ['gdacs', 'gdacs.xml', rssOf()],
  ['eonet', 'eonet.json', '{"events":[]}'],
])('a worldwide list of disasters, such as %s, does not run out however short', async (kind, file, empty) => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(admin, kind, upstream.serve('/events', readFixture(file)));
  await source.run();
  upstream.serve('/events', empty);
  await source.run();
  expect((await source.details()).problem).toBe('It used to list items, and now lists none.');
});

test('an address that is added twice is accepted with a warning, however it is written', async () => {
  const { admin } = await startPortal();
  const add = async (name, url) =>
    (await admin.post('/api/sources', { name, url, kind: 'rss', collection: 'geo_news' })).body;
  expect((await add('Wire', 'https://news.example/feed?a=1&b=2')).warning).toBeNull();
  expect((await add('Desk', 'https://news.example/feed?a=2')).warning).toBeNull();

  const again = await add('Again', 'http://www.NEWS.example/feed/?b=2&a=1#top');
  expect(again.warning).toBe('This address is also collected as Wire.');
  const { items } = (await admin.get('/api/sources')).body;
  expect(items.find(({ name }) => name === 'Wire').warning).toBe('This address is also collected as Again.');
  const moved = await admin.patch(`/api/sources/${again.id}`, { url: 'https://news.example/other' });
  expect(moved.body.warning).toBeNull();
});

test("an address that is saved as a run ends does not get the old one's ETag", async () => {
  const { app, db, source } = await withFeed(rssOf(STORY));
  const tally = { read: 1, skipped: 0 };
  const run = { portal: app.platform, source: await requireSource(db, source.id), tally, startedAt: '2020' };
  const { recorded } = await exclusively(db, SOURCES_LOCK, async (trx) => {
    await updateSource(trx, source.id, { url: `${run.source.url}/moved` });
    const recorded = recordSuccess(run, { outcome: 'ok', validators: { etag: '"a"', lastModified: null } });
    await requireSource(db, source.id);
    return { recorded };
  });
  await recorded;
  expect(await requireSource(db, source.id)).toMatchObject({ lastOutcome: 'ok', etag: null });
});
