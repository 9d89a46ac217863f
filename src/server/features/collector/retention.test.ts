import { expect, test } from 'vitest';
import { DAY } from '#server/platform/time.ts';
import { addSource, NEWS, rssOf, STORY, withFeed } from '#server/testing/sources.ts';
import { expireOrphans } from './retention.ts';

const OLD = { title: 'Old', link: 'https://news.example/old' };

/** OLD was listed once, and STORY still is. */
async function withRetention(days) {
  const portal = await withFeed(rssOf(STORY, OLD));
  const { admin, source, upstream, stored } = portal;
  const defaults = (await admin.get('/api/settings/retention')).body;
  await admin.send('PUT', '/api/settings/retention', { ...defaults, cyber_news: days });
  await source.run();
  upstream.serve('/feed', (request, response) =>
    response.writeHead(request.headers['if-none-match'] ? 304 : 200, { etag: '"b"' }).end(rssOf(STORY)),
  );
  await source.run();
  return { ...portal, defaults, titles: async () => (await stored()).map(({ title }) => title) };
}

test('by default only events expire', async () => {
  const { defaults, source, wait, titles } = await withRetention(null);
  expect(Object.entries(defaults).filter(([, days]) => days)).toEqual([['scraped_events', 30]]);
  await wait(900 * DAY);
  await source.run();
  expect(await titles()).toEqual(['Port shuts', 'Old']);
});

test('an item expires counted from its last listing, for which a 304 counts, and can come back', async () => {
  const { admin, source, upstream, wait, titles } = await withRetention(10);
  await wait(9 * DAY);
  await source.run();
  expect(await titles()).toEqual(['Port shuts', 'Old']);
  await wait(20 * DAY);
  await source.run();
  expect(await titles()).toEqual(['Port shuts']);
  expect((await admin.get(NEWS)).body.total).toBe(1);

  upstream.serve('/feed', rssOf(STORY, OLD));
  expect((await source.run()).added).toBe(1);
});

test('a failing or paused source expires nothing, nor lets another source expire what it listed', async () => {
  const { admin, source, upstream, wait, titles } = await withRetention(10);
  const second = await addSource(admin, 'rss', upstream.serve('/second', rssOf(OLD)), 'cyber_news');
  await second.run();
  upstream.serve('/second', 'not a feed');
  await wait(20 * DAY);
  await second.run();
  await source.run();
  expect(await titles()).toContain('Old');

  upstream.serve('/second', rssOf());
  await admin.patch(`/api/sources/${source.id}`, { paused: true });
  await second.run();
  expect(await titles()).toContain('Old');

  await admin.patch(`/api/sources/${source.id}`, { paused: false });
  await source.run();
  expect(await titles()).toEqual(['Port shuts']);
});

test("pushed and edited items never expire, and a deleted source's others do", async () => {
  const { admin, db, source, stored, wait, titles } = await withRetention(10);
  await admin.patch(`${NEWS}/${(await stored())[1].id}`, { title: 'Edited' });
  await admin.post(NEWS, { title: 'Pushed' });
  await wait(20 * DAY);
  await source.run();
  await admin.delete(`/api/sources/${source.id}`);
  await expireOrphans(db);
  expect(await titles()).toEqual(['Port shuts', 'Edited', 'Pushed']);

  await wait(11 * DAY);
  await expireOrphans(db);
  expect(await titles()).toEqual(['Edited', 'Pushed']);
});
