import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, rssOf, withFeed } from '#server/testing/sources.ts';
import { writtenDay } from '#shared/written-dates.ts';
import { alertOnTroubledSources } from './reconcile.ts';
import { takeUnannounced } from './telling.ts';

const day = (fromToday) => timestamp(fromToday * DAY).slice(0, 10);
const DEPOT = { id: 'depot', name: 'Tapachula depot', latitude: 14.9, longitude: -92.26, radiusKm: 100 };
const QUAKE = {
  id: 'quake',
  category: 'Geological',
  magnitude: 4.9,
  severity: 'M 4.9',
  latitude: 14.4,
  longitude: -92.73,
};

function using({ admin, db }) {
  return {
    add: async (name, document) => (await admin.post(`/api/collections/${name}`, document)).body,
    change: (path, changes) => admin.patch(`/api/collections/${path}`, changes),
    alerts: async (query = '', client = admin) =>
      (await client.get(`/api/collections/alerts?${query}`)).body.items,
    announced: async () => (await db.transaction().execute(takeUnannounced)).map(({ itemId }) => itemId),
  };
}

test('one event and one site make one alert, which reopens and notifies only when the event worsens', async () => {
  const { add, change, alerts, announced } = using(await startPortal());
  await add('sites', { ...DEPOT, people: 'Night shift' });
  await add('scraped_events', QUAKE);
  const [alert] = await alerts();
  expect(alert).toMatchObject({ watchId: 'depot', itemId: 'quake', status: 'open', quiet: 'minor' });
  expect(alert.reason).toBe('M 4.9 earthquake, 75 km from Tapachula depot. There: Night shift');
  expect(await announced()).toEqual([]);

  const after = async (severity) => {
    await change(`alerts/${alert.id}`, { status: 'dismissed', note: 'Checked' });
    await change('scraped_events/quake', { severity });
    return [(await alerts()).map(({ status }) => status), await announced()];
  };
  expect(await after('M 6.1')).toEqual([['open'], ['quake']]);
  expect(await after('M 5.9')).toEqual([['dismissed'], []]);
  expect(await after('M 6.2')).toEqual([['dismissed'], []]);
});

test('history, and minor, unverified or ended events, are listed last and notify nobody', async () => {
  const { add, alerts, announced } = using(await startPortal());
  const event = (id, fields) => add('scraped_events', { ...QUAKE, id, level: 'severe', ...fields });
  await event('earlier');
  await add('sites', { ...DEPOT, threshold: 'severe' });
  await event('lesser', { level: 'moderate' });
  await event('rumour', { unverified: true });
  await event('over', { ended: true, level: 'extreme' });
  await event('live');

  expect((await alerts()).map(({ itemId, quiet }) => `${itemId} ${quiet}`)).toEqual([
    'live null',
    'over ended',
    'earlier history',
    'rumour unverified',
    'lesser minor',
  ]);
  expect([await announced(), await announced()]).toEqual([['live'], []]);
});

test('distance runs across the antimeridian, and a corrected site loses the history that it no longer earns', async () => {
  const { add, change, alerts } = using(await startPortal());
  await add('scraped_events', { title: 'Cyclone', latitude: -17, longitude: -179.5 });
  await add('sites', { id: 'a', name: 'Labasa office', latitude: -17, longitude: 179.5, radiusKm: 110 });
  expect((await alerts())[0].reason).toBe('Cyclone, 106 km from Labasa office');

  expect((await change('sites/a', { name: 'Renamed' })).body.radiusKm).toBe(110);
  await change('sites/a', { radiusKm: 100 });
  expect(await alerts()).toEqual([]);
});

test('a trip is alerted from 14 days before a leg to its last day, and to severe events in its country', async () => {
  const { add, alerts } = using(await startPortal());
  const lagos = { latitude: 6.45, longitude: 3.39 };
  await add('trips', {
    traveller: 'Auditor',
    contact: 'ext. 12',
    legs: [{ place: 'Lagos', ...lagos, from: day(14), to: day(16) }],
  });
  await add('countries', { id: 'watched', country: 'Nigeria' });
  for (const days of [-1, 0, 16, 17])
    await add('scraped_events', { id: `day ${days}`, ...lagos, event_date: `${day(days)}T23:00:00Z` });
  for (const level of ['moderate', 'severe'])
    await add('scraped_events', { id: level, level, title: 'Flood', latitude: 12, longitude: 8.5 });

  expect((await alerts('watchCollection=trips')).map(({ itemId }) => itemId)).toEqual([
    'severe',
    'day 16',
    'day 0',
  ]);
  expect((await alerts('q=auditor'))[0].reason).toBe(
    `Flood in Nigeria, where Auditor is from ${writtenDay(day(14))} to ${writtenDay(day(16))}. Contact: ext. 12`,
  );
  expect(await alerts('watchId=watched')).toMatchObject([{ itemId: 'severe' }]);
});

test("news matches whole words, and a source's first collection is quiet", async () => {
  const first = [{ title: 'Woman held in Romania' }, { title: "Oman's ports close" }];
  const portal = await withFeed(rssOf(...first));
  const { add, alerts } = using(portal);
  await add('keywords', { keyword: 'Oman' });
  await add('products', { vendor: 'Corvane Inc.', name: 'Gateway' });
  await add('suppliers', { name: 'Tarn Freight Ltd' });
  await portal.source.run();
  portal.upstream.serve(
    '/feed',
    rssOf(
      ...first,
      { title: 'Corvane patches Gateway' },
      { title: 'Strike at Tarn Freight' },
      { title: 'Gateways shut' },
    ),
  );
  await portal.source.run();

  expect((await alerts()).map(({ title, confidence, quiet }) => [title, confidence, quiet])).toEqual([
    ['Corvane patches Gateway', 'strong', null],
    ['Strike at Tarn Freight', 'possible', null],
    ["Oman's ports close", 'strong', 'history'],
  ]);
});

test('a change of advice alerts the sites in that country, and its first sighting does not', async () => {
  const portal = await withFeed('');
  const { add, alerts } = using(portal);
  await add('sites', DEPOT);
  await add('sites', { name: 'Lyon office', latitude: 45.76, longitude: 4.83 });
  const advise = (level) =>
    portal.upstream.serve('/us', rssOf({ title: `Mexico - ${level}`, link: 'https://advice.example/mx' }));
  const source = await addSource(portal.admin, 'us-state', advise('Level 2: Exercise Increased Caution'));
  await source.run();
  advise('Level 3: Reconsider Travel');
  await source.run();
  expect(await alerts()).toMatchObject([
    {
      reason: 'Travel advice was raised for Mexico, where we have Tapachula depot',
      level: 'severe',
      quiet: null,
    },
  ]);
});

test('alerts are assigned and dismissed in bulk, and become one draft advisory', async () => {
  const portal = await startPortal();
  const { add, alerts } = using(portal);
  const member = await portal.user();
  await member.post('/api/collections/suppliers', { name: 'Tarn Freight', domain: 'tarn.example' });
  for (const victim of ['tarn.example', 'Tarn Freight North'])
    await add('ransomlook_news', { victim, group: 'moth' });
  const ids = (await alerts()).map(({ id }) => id);

  expect(
    (await member.post('/api/alerts/bulk', { ids, changes: { assignee: 'nobody@example.com' } })).status,
  ).toBe(400);
  await member.post('/api/alerts/bulk', {
    ids,
    changes: { assignee: 'admin@example.com', status: 'dismissed', note: 'Not ours' },
  });
  expect(await alerts('assignee=admin@example.com&status=dismissed')).toHaveLength(2);

  await Promise.all([1, 2].map(() => member.post(`/api/alerts/${ids[0]}/advisory`)));
  expect((await member.get('/api/collections/advisoryArticles')).body.items).toMatchObject([
    { draft: true, context: 'moth claims our supplier Tarn Freight: it has the domain tarn.example.' },
  ]);
  expect((await alerts())[0]).toMatchObject({ status: 'confirmed', handledBy: 'user@example.com' });
});

test('a source that keeps failing notifies admins only, until it recovers', async () => {
  const portal = await withFeed('not a feed');
  const { alerts, announced } = using(portal);
  async function afterRun() {
    await portal.source.run();
    await alertOnTroubledSources(portal.db);
    return (await alerts()).map(({ quiet }) => quiet);
  }
  expect([await afterRun(), await afterRun(), await afterRun()]).toEqual([['minor'], ['minor'], [null]]);
  expect(await announced()).toEqual([portal.source.id]);
  expect(await alerts('', await portal.user())).toEqual([]);

  portal.upstream.serve('/feed', rssOf());
  expect(await afterRun()).toEqual([]);
});

test('a wrong watch is refused by field', async () => {
  const { add } = using(await startPortal());
  const wrong = [
    ['sites', { name: 'No position' }, 'latitude'],
    ['sites', { ...DEPOT, country: 'Atlantis' }, 'country'],
    ['suppliers', { name: 'Tarn', domain: 'not a domain' }, 'domain'],
    ['keywords', { keyword: '***' }, 'keyword'],
    [
      'trips',
      { traveller: 'A', legs: [{ place: 'B', latitude: 1, longitude: 1, from: day(2), to: day(1) }] },
      'legs.0.to',
    ],
  ];
  for (const [name, watch, field] of wrong)
    expect((await add(name, watch)).error.message).toContain(`${field}:`);
});
