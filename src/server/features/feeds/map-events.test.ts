import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { wasActive } from '#shared/feeds/events.ts';

const inDays = (days) => timestamp(days * DAY);
const gdacs = (...events) =>
  JSON.stringify({
    type: 'FeatureCollection',
    features: events.map(([name, eventtype, from, to, iscurrent]) => ({
      geometry: { type: 'Point', coordinates: [10, 10] },
      properties: { name, eventtype, eventid: name, fromdate: inDays(from), todate: inDays(to), iscurrent },
    })),
  });

async function start() {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  async function activeIn(days) {
    const { items } = (await portal.admin.get('/api/map/events')).body;
    const active = items.filter(wasActive(inDays(-days), timestamp()));
    return active.map(({ title }) => title).sort();
  }
  return { ...portal, upstream, activeIn };
}

test('a cyclone or flood is active until it ends, and an earthquake only when it strikes', async () => {
  const { admin, upstream, activeIn } = await start();
  const reply = gdacs(
    ['Cyclone', 'TC', -9, -0.2, 'true'],
    ['Flood', 'FL', -40, -2, 'true'],
    ['Past flood', 'FL', -40, -5, 'false'],
    ['Quake', 'EQ', -2, -2, 'true'],
  );
  await (await addSource(admin, 'gdacs', upstream.serve('/events', reply))).run();

  expect(await activeIn(1)).toEqual(['Cyclone', 'Flood']);
  expect(await activeIn(7)).toEqual(['Cyclone', 'Flood', 'Past flood', 'Quake']);
});

test('a fire is active while EONET has it open', async () => {
  const { admin, upstream, activeIn } = await start();
  const fire = (title, closed) => ({
    id: title,
    title,
    closed,
    categories: [{ id: 'wildfires' }],
    geometry: [{ type: 'Point', coordinates: [10, 10], date: inDays(-10) }],
  });
  const reply = JSON.stringify({ events: [fire('Open', null), fire('Closed', inDays(-2))] });
  await (await addSource(admin, 'eonet', upstream.serve('/events', reply))).run();

  expect(await activeIn(1)).toEqual(['Open']);
  expect(await activeIn(3)).toEqual(['Closed', 'Open']);
});

test('an event that its source drops without ending it was active until it was last listed', async () => {
  const { admin, upstream, activeIn, wait } = await start();
  const source = await addSource(
    admin,
    'gdacs',
    upstream.serve('/events', gdacs(['Flood', 'FL', -40, 0, 'true'])),
  );
  await source.run();
  expect(await activeIn(1)).toEqual(['Flood']);

  upstream.serve('/events', gdacs());
  await source.run();
  await wait(2 * DAY);
  expect(await activeIn(1)).toEqual([]);
  expect(await activeIn(3)).toEqual(['Flood']);
});

test('a pushed event is active from its date to its end, and not before it begins', async () => {
  const { admin, activeIn } = await start();
  const items = [
    { title: 'Warning', event_date: inDays(-5), endsAt: inDays(1) },
    { title: 'Lapsed', event_date: inDays(-5), endsAt: inDays(-2) },
    { title: 'Lasting', event_date: inDays(-5), lasting: true },
    { title: 'Crash', event_date: inDays(-5) },
    { title: 'Planned strike', event_date: inDays(2), endsAt: inDays(3) },
    { title: 'Undated' },
  ].map((event) => ({ ...event, latitude: 10, longitude: 10 }));
  await admin.post('/api/collections/scraped_events/batch', { items });

  expect(await activeIn(1)).toEqual(['Lasting', 'Undated', 'Warning']);
  expect(await activeIn(3)).toEqual(['Lapsed', 'Lasting', 'Undated', 'Warning']);
});
