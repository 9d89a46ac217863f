import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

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
