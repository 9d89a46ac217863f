import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, withFeed } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { alertOnTroubledSources } from './reconcile.ts';

const day = (fromToday) => timestamp(fromToday * DAY).slice(0, 10);
const LAGOS = { latitude: 6.45, longitude: 3.39 };
const LYON = { latitude: 45.76, longitude: 4.83 };
const LIMA = { latitude: -12.05, longitude: -77.04 };
const DEPOT = { id: 'depot', name: 'Depot', ...LAGOS };
const FLOOD = { id: 'flood', title: 'Flood', level: 'extreme', ...LAGOS };
const trip = (place, from = 0, to = 3) => ({
  id: 'audit',
  traveller: 'Auditor',
  legs: [{ place: 'Town', ...place, from: day(from), to: day(to) }],
});

function using({ admin }) {
  const path = (rest) => `/api/collections/${rest}`;
  return {
    add: (name, document) => admin.post(path(name), document),
    change: (rest, changes) => admin.patch(path(rest), changes),
    remove: (rest) => admin.delete(path(rest)),
    alerts: async (query = '') => (await admin.get(path(`alerts?limit=1000&${query}`))).body.items,
  };
}

test.each([
  ['is deleted', DEPOT, ({ remove }) => remove('scraped_events/flood'), 'The item was deleted.'],
  ['moves away', DEPOT, ({ change }) => change('scraped_events/flood', LYON), 'The item has changed'],
  ['is left by the site', DEPOT, ({ change }) => change('sites/depot', LYON), 'The watch has changed'],
  [
    'is left by the trip',
    trip(LAGOS),
    ({ change }) => change('trips/audit', trip(LYON)),
    'The watch has changed',
  ],
  [
    'is before the new dates',
    trip(LAGOS),
    ({ change }) => change('trips/audit', trip(LAGOS, 30, 31)),
    'The watch has changed',
  ],
  ['loses its watch', DEPOT, ({ remove }) => remove('sites/depot'), 'The watch was deleted.'],
])(
  'an event that %s withdraws its alert, which says why and keeps its notes',
  async (_, watch, act, reason) => {
    const portal = using(await startPortal());
    await portal.add(watch.legs ? 'trips' : 'sites', watch);
    await portal.add('scraped_events', FLOOD);
    const [{ id }] = await portal.alerts();
    const { body: noted } = await portal.change(`alerts/${id}`, { note: 'Staff are safe' });

    await act(portal);
    expect(await portal.alerts('status=open&quiet=false')).toEqual([]);
    expect(await portal.alerts('withdrawn=true')).toEqual([
      {
        ...noted,
        quiet: 'withdrawn',
        withdrawal: { at: expect.any(String), reason: expect.stringContaining(reason) },
      },
    ]);
  },
);

test('a withdrawn staff report is left out of what is counted, asked and looked up', async () => {
  const portal = await startPortal();
  const { admin } = portal;
  const { add, alerts } = using(portal);
  await add('sites', DEPOT);
  const report = { ...FLOOD, category: 'Hydrological', event_date: timestamp() };
  const { body } = await admin.post('/api/events/reports', report);
  const script = await portal.withToken({ tlp: 'AMBER' });
  async function lookedUp(input) {
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'find_alerts', arguments: input },
    };
    const answer = await script.send('POST', '/mcp', call, { accept: 'application/json, text/event-stream' });
    return JSON.stringify(answer.body);
  }
  expect(await lookedUp({})).toContain('Flood');

  await admin.delete(`/api/events/reports/${body.id}`);
  expect(await alerts()).toMatchObject([{ withdrawal: { reason: 'The report was withdrawn.' } }]);
  expect(await lookedUp({})).not.toContain('Flood');
  expect(await lookedUp({ withdrawn: true })).toContain('The report was withdrawn.');
  expect((await script.get('/metrics')).body).toContain('watchfloor_alerts_open 0');
});

test('an event that only has the source "Staff report" is deleted, not withdrawn by staff', async () => {
  const { add, remove, alerts } = using(await startPortal());
  await add('sites', DEPOT);
  await add('scraped_events', { ...FLOOD, source: 'Staff report' });
  await remove('scraped_events/flood');
  expect(await alerts()).toMatchObject([{ withdrawal: { reason: 'The item was deleted.' } }]);
});

test('a deleted watch takes the alerts that nobody wrote on, and brings the others back if it returns', async () => {
  const portal = await startPortal();
  const { add, change, remove, alerts } = using(portal);
  await add('sites', DEPOT);
  for (const id of ['noted', 'dismissed']) await add('scraped_events', { ...FLOOD, id, title: id });
  await change(`alerts/${(await alerts('q=noted'))[0].id}`, { note: 'Called' });
  await change(`alerts/${(await alerts('q=dismissed'))[0].id}`, { status: 'dismissed' });

  await remove('sites/depot');
  expect(await alerts()).toMatchObject([{ itemId: 'noted', quiet: 'withdrawn' }]);
  await add('sites', DEPOT);
  expect(await alerts()).toMatchObject([
    { itemId: 'noted', quiet: null, withdrawal: null, note: 'Called' },
    { itemId: 'dismissed', quiet: 'history', status: 'open', version: 1 },
  ]);
});

test('an alert on a headline too old to be searched for follows its watch all the same', async () => {
  const portal = await startPortal();
  const { add, change, alerts } = using(portal);
  await add('keywords', { id: 'word', keyword: 'Oman' });
  await add('geo_news', { id: 'old', title: 'Oman closes its ports' });
  const { seq: _, ...row } = await portal.db.selectFrom('feed_items').selectAll().executeTakeFirstOrThrow();
  for (let start = 0; start < 20_000; start += 1000) {
    const ids = Array.from({ length: 1000 }, (_, index) => `newer ${start + index}`);
    const rows = ids.map((id) => ({ ...row, id, data: JSON.stringify({ id, title: 'Other news' }) }));
    await portal.db.insertInto('feed_items').values(rows).execute();
  }

  await change('keywords/word', { keyword: 'ports' });
  expect(await alerts()).toMatchObject([{ quiet: null, watchName: 'ports' }]);
  await change('keywords/word', { keyword: 'Peru' });
  expect(await alerts()).toMatchObject([{ quiet: 'withdrawn' }]);
  await change('keywords/word', { keyword: 'Oman' });
  expect(await alerts()).toMatchObject([{ quiet: null }]);
}, 60_000);

test('a trip that is over keeps its alerts when it or their items are edited', async () => {
  const portal = await startPortal();
  const { add, change, alerts } = using(portal);
  await add('trips', trip(LAGOS));
  await add('scraped_events', FLOOD);
  await add('travel_advice', {
    id: 'advice',
    title: 'Nigeria',
    country: 'NG',
    adviceChange: { from: 2, to: 3 },
  });

  await portal.wait(30 * DAY);
  await change('trips/audit', { contact: 'ext. 12' });
  await change('scraped_events/flood', { title: 'Flood of the Ogun' });
  await change('travel_advice/advice', { title: 'Nigeria: level 3' });
  expect(await alerts()).toMatchObject([
    { itemId: 'flood', quiet: null },
    { itemId: 'advice', quiet: null },
  ]);
});

test('an entry that leaves the catalogue of exploited vulnerabilities withdraws its alert', async () => {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  const { add, alerts } = using(portal);
  const entry = (cveID) => ({ cveID, vendorProject: 'Corvane', product: 'Gateway' });
  const list = (...cves) => upstream.serve('/kev', JSON.stringify({ vulnerabilities: cves.map(entry) }));
  await add('products', { vendor: 'Corvane', name: 'Gateway' });
  const source = await addSource(portal.admin, 'kev', list('CVE-2031-0001', 'CVE-2031-0002'));
  await source.run();

  list('CVE-2031-0001');
  await source.run();
  expect(await alerts()).toMatchObject([
    { itemId: 'CVE-2031-0001', withdrawal: null },
    {
      itemId: 'CVE-2031-0002',
      withdrawal: { reason: expect.stringContaining('taken out of the catalogue') },
    },
  ]);
});

test("a note on a source's alert outlives the source", async () => {
  const portal = await withFeed('not a feed');
  const { change, alerts } = using(portal);
  await portal.source.run();
  await alertOnTroubledSources(portal.db);
  await change(`alerts/${(await alerts())[0].id}`, { note: 'They have closed' });

  await portal.admin.delete(`/api/sources/${portal.source.id}`);
  await alertOnTroubledSources(portal.db);
  expect(await alerts()).toMatchObject([
    { note: 'They have closed', withdrawal: { reason: 'The source was deleted.' } },
  ]);
});

const place = fc.constantFrom(LAGOS, LYON, LIMA);
const level = fc.constantFrom('minor', 'moderate', 'severe', 'extreme');
const name = fc.constantFrom('Acme', 'Acme North', 'Tarn');
const WATCHES = {
  sites: fc.tuple(place, level).map(([position, threshold]) => ({ name: 'Site', ...position, threshold })),
  trips: fc
    .tuple(place, fc.constantFrom(-9, 0, 30))
    .map(([position, from]) => trip(position, from, from + 3)),
  countries: fc.record({ country: fc.constantFrom('NG', 'FR') }),
  suppliers: fc.record({ name }),
  keywords: fc.record({ keyword: name }),
};
const ITEMS = {
  scraped_events: fc
    .tuple(place, level, fc.boolean(), fc.boolean())
    .map(([position, level, ended, unverified]) => ({
      title: 'Event',
      ...position,
      level,
      ended,
      unverified,
    })),
  ransomlook_news: fc.record({ victim: name }),
  travel_advice: fc.record({
    title: name,
    country: fc.constantFrom('NG', 'FR'),
    adviceChange: fc.record({ from: fc.constant(2), to: fc.integer({ min: 1, max: 4 }) }),
  }),
};
const writes = Object.entries({ ...WATCHES, ...ITEMS }).map(([collection, fields]) =>
  fc.record({
    collection: fc.constant(collection),
    id: fc.constantFrom('a', 'b'),
    fields: fc.option(fields),
  }),
);
const handling = fc.record({
  place: fc.nat(),
  changes: fc.constantFrom({ note: 'Seen' }, { status: 'dismissed' }, { assignee: 'admin@example.com' }),
});

test('after any changes, the alerts that are not withdrawn are those that matching from scratch gives', async () => {
  const [lived, fresh] = [using(await startPortal()), using(await startPortal())];
  const facts = (alerts) =>
    alerts
      .map(({ id, title, reason, level, confidence, condition }) => ({
        id,
        title,
        reason,
        level,
        confidence,
        condition,
      }))
      .sort((one, other) => one.id.localeCompare(other.id));
  const met = { standing: 0, withdrawn: 0 };

  const step = fc.oneof(...writes, handling);
  const holds = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 60 }), async (steps) => {
    const stored = new Map();
    for (const { collection, id, fields, place, changes } of steps) {
      const path = `${collection}/${id}`;
      if (changes) {
        const alerts = await lived.alerts();
        if (alerts.length > 0) await lived.change(`alerts/${alerts[place % alerts.length].id}`, changes);
      } else if (!fields) {
        if (stored.delete(path)) await lived.remove(path);
      } else {
        // Which of two watches of one thing has the alert depends on which had it first.
        const other = { collection, document: { ...fields, id: id === 'a' ? 'b' : 'a' } };
        const isDouble =
          JSON.stringify(stored.get(`${collection}/${other.document.id}`)) === JSON.stringify(other);
        if (isDouble && collection in WATCHES) continue;
        const document = { ...fields, id };
        const { body } = await (stored.has(path)
          ? lived.change(path, document)
          : lived.add(collection, document));
        expect(body).toMatchObject({ id });
        stored.set(path, { collection, document });
      }
    }
    for (const kinds of [ITEMS, WATCHES]) {
      for (const { collection, document } of stored.values()) {
        if (collection in kinds) await fresh.add(collection, document);
      }
    }
    const [alerts, expected] = [await lived.alerts(), await fresh.alerts()];
    for (const portal of [lived, fresh]) {
      for (const path of stored.keys()) await portal.remove(path);
    }

    const standing = alerts.filter(({ quiet }) => quiet !== 'withdrawn');
    expect(facts(standing)).toEqual(facts(expected));
    met.standing += standing.length;
    met.withdrawn += alerts.length - standing.length;
  });
  await fc.assert(holds, { seed: 20_310_101, numRuns: 25, endOnFailure: true });
  expect(met.standing).toBeGreaterThan(50);
  expect(met.withdrawn).toBeGreaterThan(50);
}, 240_000);
