import { expect, test } from 'vitest';
import { HOUR, timestamp } from '#server/platform/time.ts';
import { canada } from '#server/sources/canada.ts';
import { readFixture } from '#server/sources/fixtures/read-fixture.ts';
import { usState } from '#server/sources/us-state.ts';
import { startPortal } from '#server/testing/portal.ts';
import { replyOf } from '#server/testing/replies.ts';
import { addSource, rssOf } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { recordAdvice } from './record.ts';

const italy = (level, pubDate) =>
  usState.parse(replyOf(rssOf({ title: `Italy - Level ${level}`, pubDate }))).items;

test('a level is one item until it changes, and each change is another', async () => {
  const { db, admin, visitor } = await startPortal();
  const first = await recordAdvice(db, italy(2, '2 Jun 2025'));
  expect(first).toEqual(italy(2, '2 Jun 2025'));
  expect(await recordAdvice(db, italy(2, '9 Jun 2025'))).toEqual([
    { key: first[0].key, fields: first[0].fields },
  ]);

  const raised = await recordAdvice(db, italy(3, '16 Jun 2025'));
  expect(raised[0].fields).toMatchObject({
    title: 'Italy: US advice raised to Level 3: Reconsider Travel (was Level 2)',
    date: '2025-06-16T00:00:00.000Z',
    country: 'IT',
    adviceChange: { government: 'us', from: 2, to: 3 },
  });
  expect(await recordAdvice(db, italy(3, '17 Jun 2025'))).toEqual(raised);
  expect(await recordAdvice(db, italy(2, '9 Jun 2025')), 'an old saved reply').toEqual(raised);

  const lowered = await recordAdvice(db, italy(2, '17 Jun 2025'));
  expect(lowered[0].fields.title).toContain('lowered to Level 2');
  expect(new Set([first, raised, lowered].map(([{ key }]) => key)).size).toBe(3);

  expect((await admin.get('/api/advice?country=it&government=us')).body).toMatchObject({
    total: 1,
    items: [{ level: 2, regional: false, updatedAt: '2025-06-17T00:00:00.000Z' }],
  });
  expect((await admin.get('/api/advice?country=&government=uk')).body.total).toBe(0);
  expect((await admin.get('/api/advice/changes?country=IT&limit=1')).body).toMatchObject({
    total: 2,
    items: [{ from: 3, to: 2 }],
  });
  expect((await admin.get('/api/advice?country=Italy')).status).toBe(400);
  expect((await visitor.get('/api/advice')).status).toBe(401);
});

test('a date that lies ahead does not shut out later changes', async () => {
  const { db } = await startPortal();
  await recordAdvice(db, italy(2, '2 Jun 2205'));
  expect((await recordAdvice(db, italy(4, '3 Jun 2025')))[0].fields.adviceChange.to).toBe(4);
});

test('nor does a date that lies only some hours ahead', async () => {
  const { db } = await startPortal();
  await recordAdvice(db, italy(2, timestamp(12 * HOUR)));
  expect((await recordAdvice(db, italy(4, timestamp(-HOUR))))[0].fields.adviceChange.to).toBe(4);
});

test("a territory's change is news, and leaves its country's level alone", async () => {
  const { db, admin } = await startPortal();
  const index = JSON.parse(readFixture('canada.json'));
  const record = () => recordAdvice(db, canada.parse(replyOf(index)).items);
  await record();
  index.data['PT-20']['advisory-state'] = 2;
  expect((await record())[1].fields).toMatchObject({
    area: 'Azores',
    title: expect.stringMatching(/^Azores: .* lowered/),
  });
  expect((await admin.get('/api/advice?country=PT')).body.items).toMatchObject([{ level: 1 }]);
  expect((await admin.get('/api/advice/changes')).body.total).toBe(0);
});

test("collects the UK's alert status from a mirror, and reports its change once", async () => {
  const { admin } = await startPortal();
  const upstream = await startUpstream();
  const [listed] = JSON.parse(readFixture('govuk.json')).links.children;
  function publish(public_updated_at, alert_status) {
    const entry = { ...listed, public_updated_at };
    const page = { ...entry, details: { ...entry.details, alert_status } };
    upstream.serve('/api/content/foreign-travel-advice/peru', JSON.stringify(page));
    return upstream.serve(
      '/api/content/foreign-travel-advice',
      JSON.stringify({ links: { children: [entry] } }),
    );
  }
  const source = await addSource(
    admin,
    'govuk',
    publish('2025-06-01T10:00:00Z', ['avoid_all_but_essential_travel_to_parts']),
  );
  expect(await source.run()).toMatchObject({ added: 1, updated: 0 });

  publish('2025-06-02T10:00:00Z', ['avoid_all_travel_to_parts']);
  expect(await source.run()).toMatchObject({ added: 2, updated: 0 });
  expect(await source.run()).toMatchObject({ added: 0, updated: 0 });
  const { items } = (await admin.get('/api/collections/travel_advice')).body;
  expect(items.map(({ title }) => title)).toContain(
    'Peru: UK advice changed to Avoid all travel to parts (was Avoid all but essential travel to parts)',
  );
});
