import { expect, it } from 'vitest';
import { HOUR } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { cveFactsOf } from './facts.ts';

const ID = 'CVE-2099-0001';
const SETTING = '/api/settings/cve-service';
const RECORD = JSON.stringify({
  cveMetadata: { cveId: ID },
  containers: { cna: { metrics: [{ cvssV3_1: { baseScore: 9.8 } }] } },
});

async function start(answer) {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  upstream.serve(`/${ID}`, answer);
  expect((await portal.admin.send('PUT', SETTING, { url: `${upstream.url}/{id}` })).status).toBe(200);
  return {
    ...portal,
    upstream,
    allow: () => portal.admin.patch('/api/settings', { cveLookup: true }),
    score: async () => (await cveFactsOf(portal, [ID])).get(ID).cvss,
  };
}

it('asks nothing outside until an admin allows it, and then only once', async () => {
  const { upstream, allow, score } = await start(RECORD);
  expect(await score()).toBeNull();
  expect(upstream.requests).toHaveLength(0);
  await allow();
  expect([await score(), await score()]).toEqual([9.8, 9.8]);
  expect(upstream.requests).toHaveLength(1);
});

it.each([
  ['an error', (_, response) => response.writeHead(503).end()],
  ['a web page', '<html>Busy</html>'],
  ['silence', () => undefined],
])('goes without a score after %s, and tries again later', async (_, answer) => {
  const { upstream, allow, score, wait } = await start(answer);
  await allow();
  expect(await score()).toBeNull();
  upstream.serve(`/${ID}`, RECORD);
  expect(await score()).toBeNull();
  await wait(HOUR);
  expect(await score()).toBe(9.8);
});

it('looks up ten CVEs at a time', async () => {
  const portal = await start(RECORD);
  await portal.allow();
  const ids = Array.from({ length: 15 }, (_, n) => `CVE-2099-${2000 + n}`);
  await cveFactsOf(portal, ids);
  expect(portal.upstream.requests).toHaveLength(10);
  await cveFactsOf(portal, ids);
  expect(portal.upstream.requests).toHaveLength(15);
});

it('takes the address only from an admin, and only with a place for the id', async () => {
  const { admin, user, upstream } = await start(RECORD);
  expect((await (await user()).send('PUT', SETTING, { url: `${upstream.url}/{id}` })).status).toBe(403);
  expect((await admin.send('PUT', SETTING, { url: upstream.url })).body.error.message).toContain('{id}');
});
