import { describe, expect, test } from 'vitest';
import { passesJob } from '#server/platform/passes.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { withReactions } from '../../reactions.ts';
import { countriesPass } from './index.ts';

const EVENTS = '/api/collections/scraped_events';
const IN_ETHIOPIA = { latitude: 7, longitude: 41 };
const DROUGHT = {
  type: 'FeatureCollection',
  features: [
    {
      type: 'Feature',
      geometry: { type: 'Point', coordinates: [41, 7] },
      properties: {
        eventtype: 'DR',
        eventid: 7,
        name: 'Drought in the Horn',
        alertlevel: 'Red',
        fromdate: '2031-01-01T00:00:00',
        country: 'Kenya, Ethiopia, Somalia',
      },
    },
  ],
};

async function watching(...countries) {
  const portal = await startPortal();
  const { admin } = portal;
  for (const country of countries) await admin.post('/api/collections/countries', { country });
  return {
    ...portal,
    events: async (query = '') => (await admin.get(`${EVENTS}?limit=500&${query}`)).body.items,
    alerts: async () =>
      (await admin.get('/api/collections/alerts?limit=500')).body.items.filter(
        ({ withdrawal }) => !withdrawal,
      ),
    collect: async (kind, reply) => addSource(admin, kind, (await startUpstream()).serve('/list', reply)),
  };
}

/** Leaves the rows as version 0.1.0 wrote them: with one country each, and no index of the others. */
async function asReleased({ db }, country) {
  for (const table of ['feed_items', 'listings']) {
    for (const { data } of await db.selectFrom(table).select('data').execute()) {
      const { countries, lasting: _lasting, ...fields } = JSON.parse(data);
      const old = JSON.stringify(table === 'feed_items' && countries ? { ...fields, country } : fields);
      await db.updateTable(table).set({ data: old }).where('data', '=', data).execute();
    }
  }
  await db.deleteFrom('item_countries').execute();
  await db.deleteFrom('alerts').execute();
}

async function readAgain({ app }, collection) {
  const pass = { ...countriesPass(withReactions(app.platform), collection), name: 'again' };
  await passesJob(app.platform, [pass]).run();
}

test('an event in several countries is in the alerts, pages, filters and export of each', async () => {
  const { admin, collect, events, alerts } = await watching('KE', 'SO', 'UG');
  await (await collect('gdacs', JSON.stringify(DROUGHT))).run();

  expect(await events()).toMatchObject([{ country: 'ET', countries: ['ET', 'KE', 'SO'] }]);
  expect((await alerts()).map(({ reason }) => reason).sort()).toEqual([
    'Drought in the Horn in Kenya, a watched country',
    'Drought in the Horn in Somalia, a watched country',
  ]);
  expect(await events('country=SO')).toHaveLength(1);
  expect(await events('country=UG')).toHaveLength(0);
  expect((await admin.get('/api/countries/KE')).body.events).toMatchObject([{ distanceKm: 0 }]);
  const answer = await admin.post('/api/ask', { question: 'What events are there in Somalia?' });
  expect(JSON.stringify(answer.body)).toContain('Drought in the Horn');
  expect((await admin.get('/api/feeds/scraped_events/export?country=KE')).body).toContain('"ET, KE, SO"');
});

test.each([
  [
    { countries: ['Kenya', 'ETH'] },
    { country: 'KE', countries: ['KE', 'ET'], asSent: { countries: 'Kenya; ETH' } },
  ],
  [
    { country: 'SO', countries: ['KE'] },
    { country: 'SO', countries: ['SO', 'KE'] },
  ],
  [{ country: 'Kenya, Somalia' }, { country: 'KE', countries: ['KE', 'SO'] }],
  [{ location: 'Kenya, Ethiopia' }, { country: 'ET', countries: ['ET', 'KE'] }],
  [
    { country: 'DJ', location: 'Moyale, Kenya' },
    { country: 'DJ', countries: ['DJ'] },
  ],
  [{}, { country: 'ET', countries: ['ET'] }],
  [{ countries: 3 }, { country: 'ET', countries: 3 }],
  [{ countries: [{ iso: 'KE' }] }, { country: 'ET', countries: [{ iso: 'KE' }] }],
])('a pushed event with %j has %j, and the same push again changes nothing', async (sent, stored) => {
  const { admin, events } = await watching();
  const batch = { items: [{ id: 'a', title: 'Drought', ...IN_ETHIOPIA, ...sent }] };
  await admin.post(`${EVENTS}/batch`, batch);
  expect(await events()).toMatchObject([stored]);
  expect((await admin.post(`${EVENTS}/batch`, batch)).body).toMatchObject({ added: 0, updated: 0 });
});

test('stated countries outlast other changes, and give way to a corrected country', async () => {
  const { admin, events } = await watching();
  await admin.post(EVENTS, { id: 'a', title: 'Drought', ...IN_ETHIOPIA, countries: ['ET', 'KE'] });
  const change = async (fields) => (await admin.send('PATCH', `${EVENTS}/a`, fields)).body.countries;

  expect(await change({ title: 'Long drought', location: 'The Horn' })).toEqual(['ET', 'KE']);
  expect(await change({ ...(await events())[0], country: 'SD' })).toEqual(['SD']);
  expect(await events('country=KE')).toEqual([]);
  expect(await change({ latitude: 48.85, longitude: 2.35 })).toEqual(['FR']);
});

describe('what version 0.1.0 stored', () => {
  test.each(['its next collection', 'being read again'])(
    'an event gains its countries quietly by %s',
    async (way) => {
      const portal = await watching('KE');
      const source = await portal.collect('gdacs', JSON.stringify(DROUGHT));
      await source.run();
      await asReleased(portal, 'ET');

      if (way === 'being read again') await readAgain(portal, 'scraped_events');
      else expect(await source.run()).toMatchObject({ added: 0 });
      expect(await portal.events('country=KE')).toMatchObject([{ countries: ['ET', 'KE', 'SO'] }]);
      expect(await portal.alerts()).toMatchObject([{ watchName: 'Kenya', quiet: 'history' }]);
      expect(await source.run()).toMatchObject({ added: 0 });
      expect(await portal.alerts(), 'after the next run').toMatchObject([{ quiet: 'history' }]);
    },
  );

  test('an event that the outlines put in the wrong country moves', async () => {
    const portal = await watching();
    await portal.admin.post(EVENTS, {
      title: 'Fire',
      location: 'Lake, Minnesota',
      latitude: 48.3,
      longitude: -91.3,
    });
    await asReleased(portal, 'CA');
    await readAgain(portal, 'scraped_events');
    expect(await portal.events('country=US')).toMatchObject([{ country: 'US', countries: ['US'] }]);
  });

  test("a headline reaches its country's page", async () => {
    const portal = await watching();
    await portal.admin.post('/api/collections/geo_news', { title: 'Drones hit Kyiv' });
    await asReleased(portal);
    await readAgain(portal, 'geo_news');
    expect((await portal.admin.get('/api/countries/UA')).body.news).toMatchObject([
      { title: 'Drones hit Kyiv' },
    ]);
  });
});

test('country pages have the headlines that are about them, and follow a rewritten one', async () => {
  const { admin } = await watching();
  const titles = [
    'Storm cuts power in Atlanta, Georgia',
    'Senator Jordan calls a hearing',
    'Drones hit Kyiv',
    'Iranian hackers target ports',
  ];
  await admin.post('/api/collections/geo_news/batch', {
    items: titles.map((title, id) => ({ id: `${id}`, title })),
  });
  const news = async (code) =>
    (await admin.get(`/api/countries/${code}`)).body.news.map(({ title }) => title);
  expect(await news('GE')).toEqual([]);
  expect(await news('JO')).toEqual([]);
  expect(await news('UA')).toEqual(['Drones hit Kyiv']);
  expect(await news('IR')).toEqual(['Iranian hackers target ports']);

  await admin.send('PATCH', '/api/collections/geo_news/2', { title: 'Drones hit Amman' });
  expect(await news('UA')).toEqual([]);
  expect(await news('JO')).toEqual(['Drones hit Amman']);
});

describe.skipIf(capturesAreMissing())('real captures', () => {
  test("GDACS's drought in Ethiopia, Kenya and Somalia alerts the watch of each", async () => {
    const { collect, alerts } = await watching('ET', 'KE', 'SO');
    await (await collect('gdacs', readCapture('sources/gdacs/geteventlist-MAP-2026-07-20.json'))).run();
    expect((await alerts()).map(({ watchName }) => watchName).sort()).toEqual([
      'Ethiopia',
      'Kenya',
      'Somalia',
    ]);
  });

  test("EONET's fire in Lake County, Minnesota is in the United States", async () => {
    const { collect, events } = await watching();
    await (await collect('eonet', readCapture('sources/eonet/events-open-7days-2026-07-20.json'))).run();
    expect(await events('q=Minnesota')).toMatchObject([{ country: 'US', countries: ['US'] }]);
  });
});
