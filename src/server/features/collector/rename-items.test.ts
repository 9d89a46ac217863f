import { once } from 'node:events';
import { expect, test } from 'vitest';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { addSource, NEWS, rssOf, STORY, withFeed } from '#server/testing/sources.ts';
import { finishRenaming } from './rename-items.ts';

const OTHER = { title: 'Port reopens', link: 'https://news.example/8' };
const EVENTS = '/api/collections/scraped_events';

test('a new name reaches every item at once, also those no longer listed, and their alerts', async () => {
  const { admin, source, upstream, stored } = await withFeed(rssOf());
  await admin.post('/api/collections/keywords', { keyword: 'port' });
  await source.run();
  for (const story of [STORY, OTHER]) {
    upstream.serve('/feed', rssOf(story));
    await source.run();
  }
  await admin.post(NEWS, { title: 'Pushed', source: 'Test rss' });
  const alerts = async () => (await admin.get('/api/collections/alerts')).body.items;
  const [itemsBefore, alertsBefore] = [await stored(), await alerts()];

  await admin.patch(`/api/sources/${source.id}`, { name: 'Harbour Wire' });
  const renamed = (item) => (item.title === 'Pushed' ? item : { ...item, source: 'Harbour Wire' });
  expect(await stored()).toEqual(itemsBefore.map(renamed));
  expect(alertsBefore).toHaveLength(2);
  expect(await alerts()).toEqual(alertsBefore.map(renamed));
  expect((await admin.get(`${NEWS}?q=harbour`)).body.total).toBe(2);
  expect((await admin.get('/api/feeds/cyber_news/options?field=source')).body.items).toEqual([
    { value: 'Harbour Wire', count: 2 },
    { value: 'Test rss', count: 1 },
  ]);
  expect(await source.run()).toMatchObject({ added: 0, updated: 0 });
});

test('a story that two feeds carry follows the name of the first only', async () => {
  const { admin, source, upstream, stored } = await withFeed(rssOf(STORY));
  const second = await addSource(admin, 'rss', upstream.serve('/second', rssOf(STORY)), 'cyber_news');
  await admin.patch(`/api/sources/${second.id}`, { name: 'Second' });
  await source.run();
  await second.run();

  await admin.patch(`/api/sources/${second.id}`, { name: 'Second, renamed' });
  expect(await stored()).toMatchObject([{ source: 'Test rss' }]);
  await admin.patch(`/api/sources/${source.id}`, { name: 'First' });
  expect(await stored()).toMatchObject([{ source: 'First' }]);
});

test('a run that is under way during the renaming leaves no item under the old name', async () => {
  const { app, admin, source, upstream, stored } = await withFeed(() => {});
  const asked = once(upstream.server, 'request');
  const running = source.run();
  const [, response] = await asked;
  await admin.patch(`/api/sources/${source.id}`, { name: 'Harbour Wire' });
  response.end(rssOf(STORY));
  await running;
  await finishRenaming(app.platform);
  await expect.poll(stored).toMatchObject([{ source: 'Harbour Wire' }]);
});

test("an event's credit is renamed too, but not a publisher that the format names", async () => {
  const { admin, upstream } = await withFeed(rssOf());
  for (const [kind, file] of [
    ['georss', 'georss.xml'],
    ['usgs', 'usgs.json'],
  ]) {
    const source = await addSource(admin, kind, upstream.serve(`/${kind}`, readFixture(file)));
    await source.run();
    await admin.patch(`/api/sources/${source.id}`, { name: `Our ${kind}` });
  }
  const { items } = (await admin.get(EVENTS)).body;
  const names = items.flatMap(({ source, credits }) => [source, ...credits.map((credit) => credit.source)]);
  expect(new Set(names)).toEqual(new Set(['Our georss', 'USGS']));
});
