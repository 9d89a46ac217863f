import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, rssOf } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

const ORIGIN = Date.parse('2025-03-01T12:00:00Z');
const geometry = { type: 'Point', coordinates: [-92.9, 14.2, 10] };
const features = (list) => JSON.stringify({ type: 'FeatureCollection', features: list });

const usgsOf = (...quakes) =>
  features(
    quakes.map(([id, mag, seconds, ids = id]) => ({
      id,
      geometry,
      properties: { mag, ids, time: ORIGIN + seconds * 1000, url: `https://quakes.example/${id}` },
    })),
  );

const GDACS = features([
  {
    geometry,
    properties: {
      eventtype: 'EQ',
      eventid: 1,
      name: 'Earthquake in Mexico',
      alertlevel: 'Red',
      fromdate: '2025-03-01T12:00:01',
      severitydata: { severity: 6.1, severitytext: 'Magnitude 6.1M, Depth:10km', severityunit: 'M' },
      url: { report: 'https://alerts.example/1' },
    },
  },
]);

const capOf = (
  identifier,
  msgType,
  headline,
  earlier = [],
) => `<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">
  <identifier>${identifier}</identifier><sender>met@example.com</sender><sent>2025-03-01T1${earlier.length}:00:00-00:00</sent>
  <status>Actual</status><msgType>${msgType}</msgType><scope>Public</scope>
  <references>${earlier.map((id) => `met@example.com,${id},2025-03-01T10:00:00-00:00`).join(' ')}</references>
  ${
    headline &&
    `<info><category>Met</category><event>Storm</event><severity>Severe</severity><headline>${headline}</headline>
    <area><areaDesc>Coast</areaDesc><circle>52,4.5 10</circle></area></info>`
  }</alert>`;

async function collecting() {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const sources = {};
  async function collect(kind, content, collection) {
    const url = upstream.serve(`/${kind}`, content);
    sources[kind] ??= await addSource(admin, kind, url, collection);
    return sources[kind].run();
  }
  const list = async (name = 'scraped_events') =>
    (await admin.get(`/api/collections/${name}?limit=1000`)).body.items;
  return { collect, list };
}

test.each([[['gdacs', 'usgs']], [['usgs', 'gdacs']]])(
  'in the order %s, one quake is one event, and its aftershocks are not',
  async (order) => {
    const { collect, list } = await collecting();
    const replies = { gdacs: GDACS, usgs: usgsOf(['later', 6, 600], ['soon', 5.9, 40], ['main', 6.2, 0]) };
    for (const kind of [...order, ...order]) await collect(kind, replies[kind]);

    const events = await list();
    expect(events.map(({ credits }) => credits.map(({ link }) => link))).toEqual([
      ['https://quakes.example/later'],
      ['https://quakes.example/soon'],
      ['https://quakes.example/main', 'https://alerts.example/1'],
    ]);
    expect(events[2]).toMatchObject({ severity: 'M 6.2, Red', magnitude: 6.2, source: 'USGS' });

    expect(await collect('usgs', usgsOf(['preferred', 6.4, 0, 'main,preferred']))).toMatchObject({
      added: 0,
      updated: 1,
    });
    expect((await list())[2]).toMatchObject({ id: events[2].id, severity: 'M 6.4, Red' });
  },
);

test('a CAP update replaces its alert, a cancellation ends it, and a late copy of either revives nothing', async () => {
  const { collect, list } = await collecting();
  const [alert, update] = [capOf('a', 'Alert', 'Gale'), capOf('b', 'Update', 'Storm', ['a'])];
  for (const message of [alert, update, alert]) await collect('cap', message);
  expect(await list()).toMatchObject([{ title: 'Storm', ended: false, country: 'NL' }]);

  for (const message of [capOf('c', 'Cancel', '', ['a', 'b']), update]) await collect('cap', message);
  expect(await list()).toMatchObject([{ title: 'Storm', ended: true, latitude: 52 }]);

  for (const message of [capOf('y', 'Cancel', '', ['x']), capOf('x', 'Alert', 'Cancelled before it arrived')])
    await collect('cap', message);
  expect(await list()).toHaveLength(1);
});

test('whatever a source lists, and after whatever it listed before, collecting twice equals collecting once', async () => {
  const { collect, list } = await collecting();
  const story = fc.record(
    {
      title: fc.stringMatching(/^[abé ]{0,3}$/),
      link: fc.constantFrom(
        ...['1', '2', '2#part', '3?utm_source=x', '3'].map((path) => `https://news.example/${path}`),
      ),
      guid: fc.constantFrom('g1', 'g2', 'g3'),
      pubDate: fc.constantFrom('Tue, 14 Jan 2025 18:30:00 PST', '2099-01-01', 'soon'),
    },
    { requiredKeys: [] },
  );
  const id = fc.constantFrom('p', 'q', 'r', 's');
  const quake = fc.tuple(id, fc.constantFrom(4.5, 6.1), fc.constantFrom(0, 30, 900), id);
  const reply = fc.oneof(
    fc.array(story, { maxLength: 6 }).map((stories) => ['rss', rssOf(...stories), 'geo_news']),
    fc.array(quake, { maxLength: 4 }).map((quakes) => ['usgs', usgsOf(...quakes), 'scraped_events']),
  );

  await fc.assert(
    fc.asyncProperty(reply, async ([kind, content, collection]) => {
      await collect(kind, content, collection);
      const once = await list(collection);
      expect(await collect(kind, content, collection)).toMatchObject({ added: 0, updated: 0 });
      expect(await list(collection)).toEqual(once);
    }),
    { seed: 20_250_301, numRuns: 80, endOnFailure: true },
  );
});
