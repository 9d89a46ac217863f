import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { pushItems } from './edits.ts';
import { countItems, listOptions } from './list.ts';

const VICTIMS = '/api/collections/ransomlook_news';

test('totals and filter options follow every addition, change and removal', async () => {
  const { admin } = await startPortal();
  const push = (...items) => admin.post(`${VICTIMS}/batch`, { items });
  async function counts() {
    const [list, options] = await Promise.all([
      admin.get(VICTIMS),
      admin.get('/api/feeds/ransomlook_news/options?field=group'),
    ]);
    return [list.body.total, options.body.items.map(({ value, count }) => `${value} ${count}`).join(', ')];
  }

  expect(await counts()).toEqual([0, '']);
  await push({ id: 'a', group: 'wasp' }, { id: 'b' });
  expect(await counts()).toEqual([2, 'wasp 1']);
  await push({ id: 'c', group: 'wasp' }, { id: 'd', group: 'moth' });
  await admin.post('/api/collections/cyber_news', { title: 'Another feed', group: 'wasp' });
  expect(await counts()).toEqual([4, 'moth 1, wasp 2']);
  await push({ id: 'a', group: 'moth' }, { id: 'e', group: 'ant' });
  expect(await counts()).toEqual([5, 'ant 1, moth 2, wasp 1']);
  await admin.delete(`${VICTIMS}/c`);
  expect(await counts()).toEqual([4, 'ant 1, moth 2']);
  await push({ id: 'f', group: 'ant' });
  expect(await counts()).toEqual([5, 'ant 2, moth 2']);
});

test('an item that one batch adds and then changes is counted once, by its last values', async () => {
  const { admin } = await startPortal();
  const items = [
    { id: 'a', group: 'wasp', date: '2025-01-01' },
    { id: 'a', group: 'moth', date: '2025-01-02' },
  ];
  expect((await admin.post(`${VICTIMS}/batch`, { items })).body).toMatchObject({ added: 1, updated: 1 });
  const options = async (field) =>
    (await admin.get(`/api/feeds/ransomlook_news/options?field=${field}`)).body.items;
  expect(await options('group')).toEqual([{ value: 'moth', count: 1 }]);
  expect(await options('day')).toEqual([{ value: '2025-01-02', count: 1 }]);
});

test('totals and filter options leave out what the reader may not see', async () => {
  const { app, db } = await startPortal();
  await pushItems(app.platform, 'scraped_events', [
    { id: 'ours', source: 'Staff report' },
    { id: 'public', source: 'USGS' },
  ]);
  async function seenBy(ceiling) {
    const total = await countItems(db, { ceiling }, 'scraped_events', {});
    const options = await listOptions(db, { ceiling }, 'scraped_events', 'source');
    return { total, sources: options.map(({ value }) => value) };
  }
  expect(await seenBy('AMBER')).toEqual({ total: 2, sources: ['Staff report', 'USGS'] });
  expect(await seenBy('GREEN')).toEqual({ total: 1, sources: ['USGS'] });
});

test('a write that is undone leaves the counts as they were', async () => {
  const { app, admin } = await startPortal();
  const failing = { ...app.platform, onItemsStored: () => Promise.reject(new Error('Undone')) };
  await expect(pushItems(failing, 'ransomlook_news', [{ id: 'a', group: 'wasp' }])).rejects.toThrow('Undone');
  expect((await admin.get(VICTIMS)).body.total).toBe(0);
});

test('a push that changes nothing writes no audit entry', async () => {
  const { admin, db } = await startPortal();
  const item = { id: 'a', victim: 'Acme', date: '1 March 2025' };
  await admin.post(`${VICTIMS}/batch`, { items: [item] });
  const entries = () => db.selectFrom('audit').selectAll().execute();
  const before = await entries();
  expect(before.at(-1).action).toBe('Pushed to Ransomware victims');
  await admin.post(`${VICTIMS}/batch`, { items: [item] });
  await admin.patch(`${VICTIMS}/a`, { victim: 'Acme' });
  expect(await entries()).toEqual(before);
});

test('a change of many items lets other work run in between', async () => {
  const { app } = await startPortal();
  const items = (source) =>
    Array.from({ length: 300 }, (_, n) => ({ id: `${n}`, title: `Story ${n}`, source }));
  await pushItems(app.platform, 'cyber_news', items('Old'));
  let turns = 0;
  let isDone = false;
  const pushing = pushItems(app.platform, 'cyber_news', items('New')).finally(() => {
    isDone = true;
  });
  for (; !isDone; turns++) await setImmediate();
  expect(await pushing).toEqual({ added: 0, updated: 300 });
  expect(turns).toBeGreaterThan(2);
});
