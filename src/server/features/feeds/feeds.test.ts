import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

test('victims sort newest first with undated ones last, and filter by group and UTC day', async () => {
  const { admin } = await startPortal();
  const items = [
    { id: 'a', group: 'Unknown' },
    { id: 'b', group: 'moth', date: '2025-01-01T23:30:00-05:00' },
    { id: 'c', group: '', date: 'Unknown' },
    { id: 'd', group: 'Wasp', date: 'Wed, 01 Jan 2025 10:00:00 GMT' },
    { id: 'e', group: 'moth', date: '2025-01-02 09:00:00' },
  ];
  await admin.post('/api/collections/ransomlook_news/batch', { items });
  const ids = async (query) =>
    (await admin.get(`/api/collections/ransomlook_news?${query}`)).body.items.map(({ id }) => id).join('');
  const options = async (field) =>
    (await admin.get(`/api/feeds/ransomlook_news/options?field=${field}`)).body.items.map(Object.values);

  expect([await ids(''), await ids('group=moth'), await ids('day=2025-01-01')]).toEqual(['ebdac', 'eb', 'd']);
  expect(await options('group')).toEqual([
    ['moth', 2],
    ['Wasp', 1],
  ]);
  expect(await options('day')).toEqual([
    ['2025-01-02', 2],
    ['2025-01-01', 1],
  ]);
});

test('the map gets every event with a position, and an unknown category as Other', async () => {
  const { admin } = await startPortal();
  const items = [
    { id: 'a', title: 'Null Island', category: 'Meteor', latitude: 0, longitude: 0 },
    { id: 'b' },
  ];
  await admin.post('/api/collections/scraped_events/batch', { items });
  expect((await admin.get('/api/map/events')).body.items).toEqual([{ ...items[0], category: 'Other' }]);
  expect((await admin.get('/api/collections/scraped_events/a')).body.category).toBe('Meteor');
});
