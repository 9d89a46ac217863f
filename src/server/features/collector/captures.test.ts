import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { capturePath, capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

async function collecting() {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const serve = (file, path = `/${file}`) => upstream.serve(path, readCapture(`sources/${file}`));
  const list = async (name, query = '') =>
    (await admin.get(`/api/collections/${name}?limit=1000&${query}`)).body;

  /** Collects twice, since the second time must add nothing. */
  async function collect(kind, file, collection) {
    const source = await addSource(admin, kind, serve(file), collection);
    const result = await source.run();
    expect(await source.run()).toMatchObject({ status: 'unchanged', added: 0, updated: 0 });
    return result;
  }
  return { admin, serve, list, collect };
}

describe.skipIf(capturesAreMissing())('real captures, collected through the source routes', () => {
  test('GDACS', async () => {
    const { collect, list } = await collecting();
    expect((await collect('gdacs', 'gdacs/rss-2022-11-29.xml')).added).toBe(315);
    for (const [category, total] of Object.entries({
      Fire: 161,
      Geological: 128,
      Weather: 17,
      Hydrological: 9,
    })) {
      expect((await list('scraped_events', `category=${category}`)).total).toBe(total);
    }
  });

  test('USGS', async () => {
    const { collect, list } = await collecting();
    await collect('usgs', 'usgs/all_day-2026-07-20.geojson');
    const { items, total } = await list('scraped_events');
    expect(total).toBe(191);
    expect(items.find(({ title }) => title.startsWith('M 5.6'))).toMatchObject({
      latitude: 49.4076,
      longitude: -129.342,
    });
  });

  test('GDACS and USGS on one day share two earthquakes', async () => {
    const { collect, list } = await collecting();
    await collect('gdacs', 'gdacs/geteventlist-MAP-2026-07-20.json');
    await collect('usgs', 'usgs/all_day-2026-07-20.geojson');
    const { items, total } = await list('scraped_events');
    expect(total).toBe(214);
    expect(items.filter(({ credits }) => credits.length === 2).map(({ magnitude }) => magnitude)).toEqual([
      5.6, 5.5,
    ]);
  });

  test('the BBC, three hours apart at one address', async () => {
    const { admin, serve, list } = await collecting();
    const source = await addSource(
      admin,
      'rss',
      serve('news-geo/bbc-world-2026-08-13T0609Z.xml', '/bbc'),
      'geo_news',
    );
    expect((await source.run()).added).toBe(30);
    const before = new Map((await list('geo_news')).items.map(({ id, title }) => [id, title]));

    serve('news-geo/bbc-world-2026-08-13T0927Z.xml', '/bbc');
    expect((await source.run()).added).toBe(2);
    const { items, total } = await list('geo_news');
    expect(total).toBe(32);
    expect(items.filter(({ id, title }) => before.has(id) && before.get(id) !== title)).not.toEqual([]);
  });

  test('four cyber news feeds', async () => {
    const { collect, list } = await collecting();
    for (const file of readdirSync(capturePath('sources/news-cyber')))
      await collect('rss', `news-cyber/${file}`, 'cyber_news');
    const { items } = await list('cyber_news');
    expect(items.map(({ date }) => date)).toEqual(Array(42).fill(expect.stringMatching(/^202[45]-/)));
  });

  test('GOV.UK', async () => {
    const { collect, list } = await collecting();
    await collect('govuk', 'govuk/example-index.json');
    expect((await list('travel_advice')).total).toBe(7);
  });

  test('every other capture', async () => {
    const { collect } = await collecting();
    const added = {
      'eonet/events-open-7days-2026-07-20.json': 11,
      'cap/australia.cap': 1,
      'cap/canada.cap': 1,
      'cap/earthquake-iso8859-1.cap': 1,
      'cap/gdacs-cap-feed-small.xml': 3,
      'georss/usgs-atom-index.atom': 1,
      'georss/usgs-atom-one-entry.xml': 1,
      'gdelt/events-v2-export.tsv': 1,
      'us-state/TAsTWs-2021-03-01.xml': 209,
      'canada/index-alpha-eng-2014-10.json': 229,
      'australia/destinations-export-2026-04-10.json': 179,
    };
    for (const [file, count] of Object.entries(added)) {
      expect([file, (await collect(file.split('/')[0], file)).added]).toEqual([file, count]);
    }
  });

  test('11,000 ransomware victims', async () => {
    const { admin, collect } = await collecting();
    const { read, added } = await collect('ransomlook', 'ransomwatch/posts-2024-04-23.json');
    expect(read).toBe(11_039);
    // There are 11,028 distinct pairs before white space is trimmed.
    expect(added).toBeGreaterThan(11_000);
    expect(added).toBeLessThanOrEqual(11_028);
    expect((await admin.get('/api/feeds/ransomlook_news/options?field=day')).body.total).toBe(997);
  });
});
