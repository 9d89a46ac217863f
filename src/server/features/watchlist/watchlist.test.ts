import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

test('a text finds a watch by its other names, domain, people or country', async () => {
  const { admin } = await startPortal();
  const add = (name, items) => admin.post(`/api/collections/${name}/batch`, { items });
  const found = async (path) => {
    const { items, total } = (await admin.get(`/api/collections/${path}`)).body;
    return [items.map(({ id }) => id).join(), total];
  };
  await add('suppliers', [
    { id: 'a', name: 'Alder Ltd', otherNames: ['Tårn Freight'] },
    { id: 'b', name: 'Brindle', domain: 'tarn.example' },
    { id: 'c', name: 'Corvid' },
  ]);
  await add('sites', [{ id: 'hq', name: 'HQ', latitude: 50.9, longitude: 6.96, people: 'Ana Bø' }]);

  expect(await found('suppliers?q=TARN')).toEqual(['a,b', 2]);
  expect(await found('suppliers?q=tarn&limit=1&offset=1')).toEqual(['b', 2]);
  expect(await found('suppliers?q=tarn[.]example')).toEqual(['b', 1]);
  expect(await found('suppliers?q=name')).toEqual(['', 0]);
  expect(await found('sites?q=germany')).toEqual(['hq', 1]);
  expect(await found('sites?q=ana')).toEqual(['hq', 1]);
});

test('a batch counts only what it changes, and a later item builds on an earlier one', async () => {
  const { admin } = await startPortal();
  const send = async (...items) => (await admin.post('/api/collections/suppliers/batch', { items })).body;
  const alder = { id: 'a', name: 'Alder' };
  expect(await send(alder, { id: 'a', domain: 'alder.example' })).toEqual({ added: 1, updated: 1 });
  expect(await send(alder)).toEqual({ added: 0, updated: 0 });
  expect((await admin.get('/api/collections/suppliers/a')).body).toMatchObject({
    ...alder,
    domain: 'alder.example',
  });
});

test('large watches and alerts are listed in order with their versions, among small ones', async () => {
  const { admin } = await startPortal();
  const KEYWORDS = '/api/collections/keywords';
  const notes = 'x'.repeat(600_000);
  const items = [
    { id: 'a', keyword: 'port alpha', notes },
    { id: 'b', keyword: 'port beta' },
    { id: 'c', keyword: 'port gamma', notes, version: '7.2' },
  ];
  await admin.post(`${KEYWORDS}/batch`, { items });
  await admin.patch(`${KEYWORDS}/a`, { keyword: 'port' });
  for (const query of ['', '?q=port']) {
    expect((await admin.get(KEYWORDS + query)).body).toMatchObject({
      items: [{ id: 'a', version: 2, notes }, { id: 'b', version: 1 }, items[2]],
      total: 3,
    });
  }

  await admin.post('/api/collections/geo_news', { title: 'Port beta shuts', date: new Date().toISOString() });
  const alerts = async () => (await admin.get('/api/collections/alerts?limit=1000')).body.items;
  const [first, second] = await alerts();
  const address = `/api/collections/alerts/${first.id}`;
  for (const letter of 'abc') await admin.patch(address, { note: letter.repeat(2000) });
  expect(await alerts()).toEqual([{ ...(await admin.get(address)).body, version: 4 }, second]);
});
