import { expect, test } from 'vitest';
import { startPortal } from './testing/portal.ts';
import { NEWS } from './testing/sources.ts';

const SEIZED = 'Two ransomware extortion sites seized in São Paulo';
const PAID = 'Ransomware payments fall by 35%';

async function withHeadlines() {
  const { admin } = await startPortal();
  await admin.post('/api/collections/keywords', { keyword: 'ransomware' });
  const items = [SEIZED, PAID, 'Tanker seized'].map((title) => ({ title, source: 'Example Wire' }));
  await admin.post(`${NEWS}/batch`, { items });
  const found = async (path, q) => (await admin.get(`${path}?${new URLSearchParams({ q })}`)).body;
  return { admin, found };
}

test('a feed is narrowed to the items that have all the words, in any order', async () => {
  const { found } = await withHeadlines();
  const expected = {
    'ransomware seized': [SEIZED],
    'SEIZED,  sao ransom': [SEIZED],
    'wire by 35%': [PAID],
    'ransomware _': [],
    'ransomware tanker': [],
    '"sites seized" two': [SEIZED],
    '"seized sites"': [],
    'two "sites sei': [SEIZED],
    [Array.from({ length: 250 }, (_, n) => n).join(' ')]: [],
  };
  for (const [q, titles] of Object.entries(expected)) {
    const { items, total } = await found(NEWS, q);
    expect({ q, total, titles: items.map(({ title }) => title) }).toEqual({
      q,
      total: titles.length,
      titles,
    });
  }
});

test('so are alerts, watches and the audit record', async () => {
  const { admin, found } = await withHeadlines();
  await admin.post('/api/collections/suppliers', { name: 'Harbour Cold Storage' });
  await admin.post('/api/collections/suppliers', { name: 'Harbour Cranes' });

  expect((await found('/api/collections/alerts', 'seized ransomware')).items).toMatchObject([
    { title: SEIZED },
  ]);
  expect((await found('/api/collections/suppliers', 'storage harbour')).items).toMatchObject([
    { name: 'Harbour Cold Storage' },
  ]);
  expect((await found('/api/audit', 'storage admin@ harbour')).items).toMatchObject([
    { target: expect.stringContaining('Harbour Cold Storage') },
  ]);
});
