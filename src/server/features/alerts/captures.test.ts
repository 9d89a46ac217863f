import { describe, expect, test } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

/** The alerts of a watch that is added before the capture is collected, and of the same watch added after. */
async function countAlerts(collection, watch, kind, file) {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  await admin.post(`/api/collections/${collection}`, { ...watch, id: 'before' });
  const source = await addSource(admin, kind, upstream.serve('/', readCapture(`sources/${file}`)));
  await source.run();
  const total = async (id) => (await admin.get(`/api/collections/alerts?watchId=${id}`)).body.total;
  const before = await total('before');
  // A double of a watch gets no alerts of its own.
  await admin.delete(`/api/collections/${collection}/before`);
  await admin.post(`/api/collections/${collection}`, { ...watch, id: 'after' });
  return [before, await total('after')];
}

describe.skipIf(capturesAreMissing())('real captures', () => {
  test('a site near Tapachula gets 6 alerts from a day of earthquakes', async () => {
    const site = { name: 'Tapachula depot', latitude: 14.9, longitude: -92.26, radiusKm: 100 };
    expect(await countAlerts('sites', site, 'usgs', 'usgs/all_day-2026-07-20.geojson')).toEqual([6, 6]);
  });

  test('FortiOS gets 16 from the catalogue of exploited vulnerabilities', async () => {
    const product = { vendor: 'Fortinet', name: 'FortiOS' };
    expect(await countAlerts('products', product, 'kev', 'kev/kev-2025-08-25.json')).toEqual([16, 16]);
  });
});
