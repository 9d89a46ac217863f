import { expect, test } from 'vitest';
import { HOUR } from '#server/platform/time.ts';
import { levelOfWords } from '#server/sources/reading/severity.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { startPortal } from '#server/testing/portal.ts';
import { endLapsedEvents } from './upkeep.ts';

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
  expect((await admin.get('/api/map/events')).body.items).toMatchObject([{ ...items[0], category: 'Other' }]);
  expect((await admin.get('/api/collections/scraped_events/a')).body.category).toBe('Meteor');
});

test('a pushed event gets a country, a level and an end, which follow later changes', async () => {
  const { admin, app, wait } = await startPortal();
  const path = '/api/collections/scraped_events';
  const endsAt = new Date(Date.now() + HOUR).toISOString();
  const created = await admin.post(path, {
    id: 'a',
    severity: 'Red',
    latitude: 48.86,
    longitude: 2.35,
    endsAt,
  });
  expect(created.body).toMatchObject({
    country: 'FR',
    severity: 'Red',
    level: levelOfWords('Red'),
    ended: false,
  });
  expect(
    (await admin.patch(`${path}/a`, { severity: 'low', latitude: 30, longitude: -40 })).body,
  ).toMatchObject({ country: null, level: 'minor' });

  await wait(2 * HOUR);
  await endLapsedEvents(app.platform);
  expect((await admin.get('/api/map/events')).body.items[0].ended).toBe(true);
});

test('the text filter and the export keep the same rows, and no cell becomes a formula', async () => {
  const { admin } = await startPortal();
  const items = [
    { victim: '=1+1 Zürich', group: ' @moth', date: '2025-01-02T03:04:05Z', link: 'http://leak.onion/' },
    { victim: 'Zurich "Mills",\nLtd', group: 'wasp' },
    { victim: 'Basel', link: 'https://zurich.example/' },
  ];
  await admin.post('/api/collections/ransomlook_news/batch', { items });
  expect((await admin.get('/api/collections/ransomlook_news?q=ZURI')).body.total).toBe(2);

  const { body, headers } = await admin.get('/api/feeds/ransomlook_news/export?q=ZURI');
  expect(headers.get('content-disposition')).toContain('attachment; filename="ransomlook_news.csv"');
  expect(body.split('\r\n')).toEqual([
    '\uFEFF"Victim","Date (UTC)","Group","Link"',
    `"'=1+1 Zürich","2025-01-02 03:04:05","' @moth",`,
    '"Zurich ""Mills"",\nLtd","","wasp",',
    '',
  ]);
});

test('statistics count victims by week from Monday, and by group, up to today', async () => {
  advanceClock(Date.parse('2025-03-04T12:00:00Z') - Date.now());
  const { admin } = await startPortal();
  const days = {
    '2025-03-03': 'moth',
    '2025-03-02': 'wasp',
    '2025-02-24': 'wasp',
    '2023-01-01': 'old',
    '2025-03-05': 'ahead',
    '2062-01-01': 'ahead',
  };
  const items = Object.entries(days).map(([date, group]) => ({ date, group }));
  await admin.post('/api/collections/ransomlook_news/batch', { items });
  const { weeks, groups } = (await admin.get('/api/victims/statistics')).body;
  expect(weeks.slice(23).map(Object.values)).toEqual([
    ['2025-02-17', 0],
    ['2025-02-24', 2],
    ['2025-03-03', 1],
  ]);
  expect(groups.map(Object.values)).toEqual([
    ['wasp', 2],
    ['moth', 1],
  ]);
});

test('any user reports and corrects an event, under their own name, and touches no other event', async () => {
  const { admin, user } = await startPortal();
  const [reporter, colleague] = [await user('one@example.com'), await user('two@example.com')];
  const report = {
    title: 'Road closed',
    category: 'Traffic incident',
    level: 'minor',
    event_date: '2025-01-01T10:00:00+01:00',
    latitude: 52.5,
    longitude: 13.4,
  };
  const { body } = await reporter.post('/api/events/reports', { ...report, reportedBy: 'other@example.com' });
  const path = `/api/events/reports/${body.id}`;

  expect((await colleague.send('PUT', path, { ...report, level: 'severe' })).body).toMatchObject({
    level: 'severe',
    country: 'DE',
    reportedBy: 'one@example.com',
    correctedBy: 'two@example.com',
  });
  expect([(await colleague.delete(path)).status, (await reporter.delete(path)).status]).toEqual([403, 204]);

  await admin.post('/api/collections/scraped_events', { id: 'pushed' });
  expect((await reporter.send('PUT', '/api/events/reports/pushed', report)).status).toBe(403);
});

test("a token can't change or delete a staff report that is above its ceiling", async () => {
  const { admin, withToken } = await startPortal();
  const path = '/api/collections/scraped_events';
  const { id } = (await admin.post(path, { title: 'Secret sighting', source: 'Staff report' })).body;
  const green = await withToken({ access: 'write' });

  expect((await green.post(`${path}/batch`, { items: [{ id, source: 'Wire' }] })).status).toBe(403);
  expect((await green.delete(`${path}/${id}`)).status).toBe(404);
  expect((await admin.get(`${path}/${id}`)).body.source).toBe('Staff report');
});

test('a pushed date comes back in UTC, beside the text that was sent', async () => {
  const { admin } = await startPortal();
  const path = '/api/collections/cyber_news';
  const converted = {
    'Tue, 14 Jan 2025 18:30:00 PST': '2025-01-15T02:30:00.000Z',
    '2025-01-01T23:30:00-05:00': '2025-01-02T04:30:00.000Z',
    '2025-01-02 00:00:00': '2025-01-02T00:00:00.000Z',
    '15 Sep 2025': '2025-09-15',
  };
  for (const [sent, date] of Object.entries(converted)) {
    expect((await admin.post(path, { date: sent })).body).toMatchObject({ date, asSent: { date: sent } });
  }
  for (const date of ['2025-01-02', '2025-01-02T03:04:05Z', '01/02/2025', 'Unknown', '', null]) {
    const { body } = await admin.post(path, { date });
    expect([body.date, body.asSent]).toEqual([date, undefined]);
  }

  const items = [{ id: 'a', date: '15 Sep 2025' }];
  await admin.post(`${path}/batch`, { items });
  expect((await admin.post(`${path}/batch`, { items })).body).toEqual({ added: 0, updated: 0 });
  const read = (await admin.get(`${path}/a`)).body;
  expect((await admin.patch(`${path}/a`, { ...read, title: 'New' })).body.asSent).toEqual(read.asSent);
  expect((await admin.patch(`${path}/a`, { date: '2025-09-16' })).body.asSent).toBeUndefined();
});

test('an event keeps the country that it was sent with, and starts again when its end is put off', async () => {
  const { admin } = await startPortal();
  const path = '/api/collections/scraped_events';
  const { body } = await admin.post(path, { id: 'a', country: 'North Sea', endsAt: '2025-01-01T00:00:00Z' });
  expect(body).toMatchObject({ country: null, asSent: { country: 'North Sea' }, ended: true });

  const endsAt = new Date(Date.now() + HOUR).toISOString();
  expect((await admin.patch(`${path}/a`, { endsAt })).body.ended).toBe(false);
});
