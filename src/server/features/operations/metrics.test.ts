import { expect, test } from 'vitest';
import { withDelivery } from '#server/testing/delivery.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

test('an AMBER token reads requests, sources, alerts and deliveries, and nothing that anyone wrote', async () => {
  const [portal, upstream] = [await withDelivery(), await startUpstream()];
  const { admin, visitor } = portal;
  const source = await addSource(admin, 'usgs', `${upstream.url}/Acme`);
  await source.run();
  (await portal.addHook('webhook')).status = 500;
  await portal.raise('Acme');
  await portal.deliver();
  for (const path of ['/api/search?q=Acme', '/api/collections/geoArticles/Acme', '/api/Acme'])
    await admin.get(path);

  expect((await visitor.get('/metrics')).status).toBe(401);
  const { body, headers } = await (await portal.withToken({ tlp: 'AMBER' })).get('/metrics');
  expect(headers.get('content-type')).toContain('version=0.0.4');
  expect(body.split('\n')).toEqual(
    expect.arrayContaining([
      'watchfloor_http_requests_total{method="GET",route="/api/search",status="200"} 1',
      'watchfloor_http_requests_total{method="GET",route="/metrics",status="401"} 1',
      'watchfloor_http_request_duration_seconds_count{method="GET",route="/api/search"} 1',
      `watchfloor_source_state{source="${source.id}",kind="usgs",state="failing"} 1`,
      'watchfloor_alerts_open 1',
      'watchfloor_deliveries_pending 1',
    ]),
  );
  for (const name of [
    'watchfloor_source_age_seconds',
    'nodejs_eventloop_lag_p99_seconds',
    'process_resident_memory_bytes',
  ]) {
    expect(body).toMatch(new RegExp(`^${name}\\S* [\\d.e-]+$`, 'm'));
  }
  expect(body).not.toMatch(/Acme|Test usgs|example\.com|127\.0\.0\.1/);
});

test('a token is told no count of what is above its ceiling', async () => {
  const portal = await withDelivery();
  await portal.raise('Acme');
  await portal.admin.post('/api/collections/geoArticles', { tlp: 'RED' });
  const scrape = async (tlp) => (await (await portal.withToken({ tlp })).get('/metrics')).body;

  const green = await scrape('GREEN');
  expect(green).not.toMatch(/watchfloor_(alerts|deliveries)/);
  expect(green).not.toMatch(/geoArticles|suppliers/);
  expect(green).toContain('watchfloor_http_requests_total{method="other",route="other",status="201"}');
  expect(await scrape('RED')).toContain(
    '{method="POST",route="/api/collections/geoArticles",status="201"} 1',
  );
});
