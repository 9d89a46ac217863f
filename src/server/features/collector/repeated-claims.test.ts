import { expect, test } from 'vitest';
import { derivedId } from '#server/platform/ids.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

const VICTIMS = '/api/collections/ransomlook_news';
const post = (post_title, discovered) => ({ post_title, group_name: 'paper moth', discovered });
const FIRST = post('Example Mills', '2021-03-01 10:00:00.000000');
const AGAIN = post('Example Mills', '2024-06-01 10:00:00.000000');

async function start() {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  const source = await addSource(admin, 'ransomlook', upstream.serve('/posts.json', '[]'));

  /** Collects twice, since the second time must change nothing. */
  async function collect(reply) {
    upstream.serve('/posts.json', typeof reply === 'string' ? reply : JSON.stringify(reply));
    const result = await source.run();
    expect(await source.run()).toMatchObject({ added: 0, updated: 0 });
    return result;
  }
  return { admin, source, collect, rows: async () => (await admin.get(VICTIMS)).body.items };
}

test('a claim years after the first is a new row with its own alert, and the first stays as it was', async () => {
  const { admin, collect, rows } = await start();
  await admin.post('/api/collections/suppliers', { name: 'Example Mills' });
  await collect([FIRST]);
  const [first] = await rows();
  expect(first.id).toBe(derivedId('paper moth\nExample Mills'));

  expect(await collect([post('Example Mills', new Date().toISOString())])).toMatchObject({
    added: 1,
    updated: 0,
  });
  const [again, ...earlier] = await rows();
  expect(earlier).toEqual([first]);
  expect((await admin.get('/api/collections/alerts?quiet=false')).body.items).toMatchObject([
    { itemId: again.id },
  ]);
});

test('both claims in one reply are two rows, in either order', async () => {
  const { collect } = await start();
  expect((await collect([AGAIN, FIRST])).added).toBe(2);
  expect(await collect([FIRST, AGAIN])).toMatchObject({ added: 0, updated: 0 });
});

test('a claim that is posted again within weeks is still one row', async () => {
  const { collect, rows } = await start();
  await collect([FIRST, AGAIN]);
  for (const day of ['06-20', '07-25', '09-01']) {
    expect((await collect([post('Example Mills', `2024-${day} 10:00:00`), AGAIN])).added).toBe(0);
  }
  expect(await rows()).toHaveLength(2);
});

test.each(['Hidden Valley Mills', 'Confidential Couriers'])('%s is a name, and not a mask', async (name) => {
  const { collect } = await start();
  expect((await collect([post(name, '2024-06-01 10:00:00'), post(name, '2024-06-09 10:00:00')])).added).toBe(
    1,
  );
});

test.each([
  '*****',
  'E****** M***s',
  'E??????',
  'Undisclosed',
  '[Redacted]',
  'Undisclosed shipping firm',
  'Hidden company',
  'N/A',
  'XXX XXX',
])('each victim shown as %s has a row', async (name) => {
  const { collect } = await start();
  const together = ['10:00:00.700000', '10:00:00.200000', '10:00:00.200000'].map((time) =>
    post(name, `2024-06-01 ${time}`),
  );
  expect((await collect(together)).added).toBe(3);
  expect(await collect([post(name, '2024-06-01 12:00:00'), ...together])).toMatchObject({
    added: 1,
    updated: 0,
  });
});

test('a masked victim is the same one in the RSS feed, which has no fractions of a second', async () => {
  const { collect } = await start();
  await collect([post('*****', '2024-05-01 09:00:00.5'), post('*****', '2024-06-01 10:00:00.5')]);
  const item = '<title>***** By paper moth</title><pubDate>Sat, 01 Jun 2024 10:00:00 GMT</pubDate>';
  expect(await collect(`<rss><channel><item>${item}</item></channel></rss>`)).toMatchObject({
    read: 1,
    added: 0,
  });
});

test('a deleted claim stays deleted, and does not hide a later one', async () => {
  const { admin, collect, rows } = await start();
  await collect([FIRST]);
  await admin.delete(`${VICTIMS}/${(await rows())[0].id}`);
  await collect([AGAIN, FIRST]);
  expect(await rows()).toMatchObject([{ date: '2024-06-01T10:00:00.000Z' }]);
});

test('a source that is deleted and added again finds the rows that it had made', async () => {
  const { admin, source, collect, rows } = await start();
  await collect([FIRST, AGAIN, post('*****', '2024-05-01 09:00:00'), post('*****', '2024-05-02 09:00:00')]);
  const [before, { url }] = [await rows(), await source.details()];
  await admin.delete(`/api/sources/${source.id}`);
  await (await addSource(admin, 'ransomlook', url)).run();
  expect(await rows()).toEqual(before);
});
