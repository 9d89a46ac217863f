import { expect, test } from 'vitest';
import { PASSWORD, startPortal } from '#server/testing/portal.ts';
import { WATCH_COLLECTIONS } from '#shared/watches/kinds.ts';
import { DEMO_ACCOUNTS } from './accounts.ts';
import { fillDemo } from './demo.ts';

test('matching gives the demo an inbox of every kind, and a brief with something in it', async () => {
  const { app, admin } = await startPortal();
  await fillDemo(app.platform);
  const alerts = async (query) => (await admin.get(`/api/collections/alerts?${query}`)).body.items;

  const live = await alerts('status=open&quiet=false');
  const incidents = (await admin.get('/api/incidents?quiet=false')).body.items;
  expect(incidents.length).toBeGreaterThanOrEqual(8);
  expect(incidents.length).toBeLessThanOrEqual(20);
  expect(incidents[0]).toMatchObject({ title: 'M 6.7 earthquake near Manisa', acknowledged: null });
  expect(incidents[0].people.map(({ rollCall }) => rollCall?.state)).toEqual([
    undefined,
    'not reached',
    'safe',
    undefined,
  ]);
  expect(new Set(live.map((alert) => alert.watchCollection))).toEqual(new Set(WATCH_COLLECTIONS));
  expect(new Set(live.map((alert) => alert.collection))).toEqual(
    new Set(['scraped_events', 'ransomlook_news', 'kev', 'travel_advice', 'cyber_news', 'geo_news']),
  );
  expect(new Set((await alerts('quiet=true')).map(({ quiet }) => quiet))).toEqual(
    new Set(['minor', 'history']),
  );
  expect(await alerts('status=confirmed&status=dismissed')).toHaveLength(7);

  const { sections } = (await admin.get('/api/brief?period=week')).body;
  expect(sections.filter(({ total }) => total === 0)).toEqual([]);
  expect(sections.find(({ id }) => id === 'cyber_news').lines[0].detail).toMatch(/^3 outlets/);
});

test("the demo's Desk leads with a story about our own product, from several outlets", async () => {
  const { app, admin } = await startPortal();
  await fillDemo(app.platform);
  const {
    items: [first],
    counts,
  } = (await admin.get('/api/desk')).body;
  expect(counts).toMatchObject({ kept: 1, followed: 1 });
  expect(first.reasons.join('; ')).toMatch(/Gateway VPN.*exploited.*2 outlets/i);
  const { exposure } = (await admin.get('/api/entities/actor/Paper Moth')).body;
  expect(exposure.map(({ text }) => text).join(' ')).toContain('Corvane Gateway VPN');
});

test('the demo has a reader, an article that waits for the admin, and one that is restricted', async () => {
  const { app, admin, visitor: reader } = await startPortal();
  await fillDemo(app.platform);
  expect((await admin.get('/api/my-work/to-review')).body.total).toBe(1);
  expect((await admin.get('/api/restricted')).body.total).toBe(1);
  await reader.signIn(DEMO_ACCOUNTS.reader, PASSWORD);
  expect((await reader.get('/api/auth/session')).body.user.role).toBe('reader');
});

test('the demo has an issue of the brief with comments, and the start of the next', async () => {
  const { app, admin } = await startPortal();
  await fillDemo(app.platform);
  const { sections, done } = (await admin.get('/api/briefs/1')).body;
  expect(sections).toHaveLength(4);
  expect(sections.flatMap(({ lines }) => lines.filter(({ comment }) => comment)).length).toBeGreaterThan(2);
  expect(done[0].count).toBeGreaterThan(0);
  expect((await admin.get('/api/brief-draft')).body).toMatchObject({
    number: 2,
    lines: [{ title: 'Paper Moth' }],
  });
});
