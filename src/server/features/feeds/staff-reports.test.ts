import { expect, test } from 'vitest';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { startPortal } from '#server/testing/portal.ts';
import { NEWS, rssOf, STORY } from '#server/testing/sources.ts';

const EVENTS = '/api/collections/scraped_events';
const REPORT = {
  title: 'Road closed',
  category: 'Traffic incident',
  level: 'minor',
  event_date: '2025-01-01T10:00:00Z',
  latitude: 52.5,
  longitude: 13.4,
};

async function collect(admin, source, reply) {
  const { id } = (await admin.post('/api/sources', { name: 'Staff report', url: null, ...source })).body;
  await admin.post(`/api/sources/${id}/upload`, reply);
  return id;
}

test('the events of a source named "Staff report" cannot be corrected or withdrawn', async () => {
  const { admin } = await startPortal();
  await collect(admin, { kind: 'georss' }, readFixture('georss.xml'));
  const [event] = (await admin.get(EVENTS)).body.items;

  expect(event.version).toBeUndefined();
  expect((await admin.patch(`/api/events/reports/${event.id}`, { title: 'Mine' })).status).toBe(403);
  expect((await admin.delete(`/api/events/reports/${event.id}`)).status).toBe(403);
});

test("such a source's items are public, even once it is deleted, while what staff report is not", async () => {
  const { admin, withToken } = await startPortal();
  const id = await collect(admin, { kind: 'georss' }, readFixture('georss.xml'));
  await collect(admin, { kind: 'rss', collection: 'cyber_news' }, rssOf(STORY));
  const collected = (await admin.get(EVENTS)).body;
  await admin.post('/api/events/reports', REPORT);
  const green = await withToken();

  expect((await green.get(NEWS)).body).toMatchObject({ total: 1, items: [STORY] });
  expect((await green.get(EVENTS)).body).toEqual(collected);
  await admin.delete(`/api/sources/${id}`);
  expect((await green.get(EVENTS)).body).toEqual(collected);
});
