import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

test("a supplier's tier sets the level of a claim against it", async () => {
  const { admin } = await startPortal();
  const tiers = { Alderquay: 1, Birchmoor: 2, Cedarwyn: 3, Dunhollow: 4, Elmstrade: 'gold', Firlowen: null };
  for (const [name, tier] of Object.entries(tiers))
    await admin.post('/api/collections/suppliers', { name, tier });
  const victims = Object.keys(tiers).flatMap((name) => [name, `${name} Dental Clinic`]);
  await admin.post('/api/collections/ransomlook_news/batch', {
    items: victims.map((victim) => ({ victim, group: 'Paper Moth', date: new Date().toISOString() })),
  });

  const { items } = (await admin.get('/api/collections/alerts')).body;
  const levelsOf = (name) =>
    ['strong', 'possible'].map(
      (sure) => items.find(({ watchName, confidence }) => watchName === name && confidence === sure)?.level,
    );
  expect(Object.keys(tiers).map(levelsOf)).toEqual([
    ['extreme', 'severe'],
    ['severe', 'moderate'],
    ['moderate', 'minor'],
    ['minor', 'minor'],
    ['severe', 'moderate'],
    ['severe', 'moderate'],
  ]);
  expect(items[0].reason).toBe('Paper Moth claims our tier 1 supplier Alderquay: the name is the same');
});

test("a supplier's page gives its tier and its owner", async () => {
  const { admin } = await startPortal();
  await admin.post('/api/collections/suppliers', {
    id: 'a',
    name: 'Alder',
    tier: 1,
    owner: 'bo@example.com',
  });
  expect((await admin.get('/api/entities/supplier/a')).body.details).toEqual([
    { label: 'Tier', text: '1 (critical)' },
    { label: "Owner's email", text: 'bo@example.com' },
  ]);
});

test('a higher tier changes the level of a closed claim, and leaves it closed', async () => {
  const { admin } = await startPortal();
  await admin.post('/api/collections/suppliers', { id: 'a', name: 'Alderquay' });
  await admin.post('/api/collections/ransomlook_news', {
    id: 'claim',
    victim: 'Alderquay',
    group: 'Paper Moth',
  });
  const read = async () => (await admin.get('/api/collections/alerts')).body.items[0];
  await admin.patch(`/api/collections/alerts/${(await read()).id}`, { status: 'confirmed' });

  await admin.patch('/api/collections/suppliers/a', { tier: 1 });
  await admin.patch('/api/collections/ransomlook_news/claim', { source: 'Another tracker' });
  expect(await read()).toMatchObject({
    source: 'Another tracker',
    level: 'extreme',
    status: 'confirmed',
    reopenedAt: null,
  });
});
