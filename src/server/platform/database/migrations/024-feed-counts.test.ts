import { expect, onTestFinished, test } from 'vitest';
import { emptyInstallation } from '#server/testing/backups.ts';
import { startPortal } from '#server/testing/portal.ts';
import { FIRST_ADMIN } from '#server/testing/prepared.ts';
import { readConfig } from '../../config/config.ts';
import { createLog } from '../../log.ts';
import { timestamp } from '../../time.ts';
import { applyMigrations } from '../migrate.ts';
import { connect } from '../open.ts';
import { MIGRATIONS } from './migrations.ts';

const ITEMS = [
  ['ransomlook_news', { id: 'a', group: 'akira', date: '2025-01-30T09:00:00.000Z' }],
  ['ransomlook_news', { id: 'b', group: 'akira', date: '2025-01-31T09:00:00.000Z' }],
  ['ransomlook_news', { id: 'c', group: 'play', date: '2025-01-31T10:00:00.000Z' }],
  ['ransomlook_news', { id: 'bare' }],
  ['cyber_news', { id: 'a', source: 'Wire', date: '2025-01-31T09:00:00.000Z' }],
  ['scraped_events', { id: 'public', source: 'Wire' }],
  ['scraped_events', { id: 'ours', source: 'Staff report' }],
];

/** A portal on a database whose items were stored by 0.1.0. */
async function upgradedPortal() {
  const environment = await emptyInstallation();
  const db = await connect(readConfig(environment), createLog('silent'));
  onTestFinished(() => db.destroy());
  await applyMigrations(db, Object.keys(MIGRATIONS).slice(0, 11));
  const unused = { title: '', category: '', country: '', level: '', ended: 0, unverified: 0 };
  const rows = ITEMS.map(([collection, item]) => {
    const { id, source = '', group = '', date = '' } = item;
    const stored = { kept: 1, arrivedAt: timestamp(), data: JSON.stringify(item) };
    return { ...unused, ...stored, collection, id, source, group, date, day: date.slice(0, 10) };
  });
  await db.insertInto('feed_items').values(rows).execute();

  const portal = await startPortal({ ...environment, ...FIRST_ADMIN });
  const total = async (name, client = portal.admin) =>
    (await client.get(`/api/collections/${name}`)).body.total;
  const options = async (name, field) =>
    (await portal.admin.get(`/api/feeds/${name}/options?field=${field}`)).body.items.map(
      ({ value, count }) => `${value} ${count}`,
    );
  return { ...portal, total, options };
}

test('items from before the upgrade are in the totals and filter options, and leave them when they go', async () => {
  const { admin, withToken, total, options } = await upgradedPortal();
  expect(await total('ransomlook_news')).toBe(4);
  expect(await total('geo_news')).toBe(0);
  expect(await options('ransomlook_news', 'group')).toEqual(['akira 2', 'play 1']);
  expect(await options('ransomlook_news', 'day')).toEqual(['2025-01-31 2', '2025-01-30 1']);
  expect(await options('cyber_news', 'source')).toEqual(['Wire 1']);
  expect(await total('scraped_events')).toBe(2);
  expect(await total('scraped_events', await withToken({ tlp: 'GREEN' }))).toBe(1);

  await admin.delete('/api/collections/ransomlook_news/a');
  await admin.patch('/api/collections/ransomlook_news/c', { group: 'akira' });
  expect(await total('ransomlook_news')).toBe(3);
  expect(await options('ransomlook_news', 'group')).toEqual(['akira 2']);
  expect(await options('ransomlook_news', 'day')).toEqual(['2025-01-31 2']);
});
