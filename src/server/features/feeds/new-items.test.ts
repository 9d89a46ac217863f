import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { NEWS } from '#server/testing/sources.ts';

const FEED = '/api/feeds/cyber_news';

async function start() {
  const portal = await startPortal();
  const { admin } = portal;
  const push = (...ids) =>
    admin.post(`${NEWS}/batch`, { items: ids.map((id) => ({ id, title: id, source: id.split(' ')[0] })) });
  const onlyNew = async (client = admin) =>
    (await client.get(`${NEWS}?new=true`)).body.items.map(({ id }) => id);
  const marks = async (query = '') => (await admin.get(`${FEED}/new?${query}`)).body;
  await push('Wire old');
  await admin.post(`${FEED}/visit`);
  return { ...portal, push, onlyNew, marks };
}

test('what arrives after a first visit stays new through later visits, for that reader only', async () => {
  const { admin, user, push, onlyNew, marks } = await start();
  expect(await marks()).toMatchObject({ total: 0, ids: [] });
  await push('Wire 1', 'Wire 2');
  await admin.post(`${FEED}/visit`);
  await admin.patch(`${NEWS}/Wire old`, { title: 'Corrected' });

  expect(await marks('limit=2')).toMatchObject({ total: 2, ids: ['Wire 1'] });
  expect(await onlyNew()).toEqual(['Wire 1', 'Wire 2']);
  expect((await admin.get(`${FEED}/export?new=true`)).body.match(/Wire \d|Corrected/g)).toEqual([
    'Wire 1',
    'Wire 2',
  ]);
  expect(await onlyNew(await user())).toEqual([]);
});

test('clearing some rows leaves the others new, and those of other readers', async () => {
  const { admin, user, push, onlyNew } = await start();
  const colleague = await user();
  await colleague.post(`${FEED}/visit`);
  await push('Wire 1', 'Wire 2', 'Wire 3');
  expect((await admin.get(`${NEWS}?new=true`)).body.total).toBe(3);

  await admin.post(`${FEED}/seen`, { ids: ['Wire 3', 'Wire old', 'gone'] });
  expect((await admin.get(`${NEWS}?new=true`)).body.total).toBe(2);
  await admin.post(`${FEED}/seen`, { ids: ['Wire 1', 'Wire 3'] });
  expect(await onlyNew()).toEqual(['Wire 2']);
  expect(await onlyNew(colleague)).toHaveLength(3);
});

test('clearing all spares what the filter hid, and what arrived since the count', async () => {
  const { admin, db, push, onlyNew, marks } = await start();
  await push('Desk 1', 'Wire 1', 'Wire 2');
  const { total, through } = await marks('source=Wire');
  expect(total).toBe(2);
  await push('Wire 3');

  await admin.post(`${FEED}/seen?source=Wire`, { through });
  expect(await onlyNew()).toEqual(['Desk 1', 'Wire 3']);

  await admin.post(`${FEED}/seen`, { through: (await marks()).through });
  expect(await onlyNew()).toEqual([]);
  expect(await db.selectFrom('seen_items').selectAll().execute()).toEqual([]);
  await push('Wire 4');
  expect(await onlyNew()).toEqual(['Wire 4']);
});
