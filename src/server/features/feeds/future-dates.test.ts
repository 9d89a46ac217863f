import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { busiestGroups, findVictims } from '../ask/index.ts';

async function withMisdatedClaim() {
  const portal = await startPortal();
  const items = [
    { victim: 'Real', group: 'paper moth', date: timestamp(-DAY) },
    { victim: 'Misdated', group: 'paper moth', date: '2062-01-01' },
  ];
  await portal.admin.post('/api/collections/ransomlook_news/batch', { items });
  return portal;
}

test('a claim that is dated years ahead is not among those of the last days', async () => {
  const portal = await withMisdatedClaim();
  const from = timestamp(-7 * DAY);
  expect((await findVictims(portal, { ceiling: 'RED' }, { from })).items).toMatchObject([{ victim: 'Real' }]);
  expect(await busiestGroups(portal, { ceiling: 'RED' }, { from })).toEqual([
    { group: 'paper moth', claims: 1 },
  ]);
});

test("nor among a group's recent victims", async () => {
  const { admin } = await withMisdatedClaim();
  const { body } = await admin.post('/api/collections/threatActorArticles', {
    title: 'Paper Moth',
    subSection: 'ransomware',
  });
  const mentions = await admin.get(`/api/collections/threatActorArticles/${body.id}/mentions`);
  expect(JSON.stringify(mentions.body)).toContain('"victim":"Real"');
  expect(JSON.stringify(mentions.body)).not.toContain('Misdated');
});

test('the charts move on with the days, though no claim arrives', async () => {
  const { admin, wait } = await withMisdatedClaim();
  const lastWeek = async () => (await admin.get('/api/victims/statistics')).body.weeks.at(-1).value;
  const before = await lastWeek();
  await wait(7 * DAY);
  expect(Date.parse(await lastWeek()) - Date.parse(before)).toBe(7 * DAY);
});
