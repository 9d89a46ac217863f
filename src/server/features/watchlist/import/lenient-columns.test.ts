import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';

const NOTHING_CHANGES = { added: 0, updated: 0, problems: [], warnings: [] };

test.each([
  ['sites', 'Name,Lat,Lng', 'Mill,50.6,3.06'],
  ['trips', 'Traveller,City,From,To', 'Ana,Tokyo,2099-03-01,2099-03-04'],
  ['suppliers', 'Name', 'Alder'],
  ['products', 'Product', 'Ledger'],
  ['countries', 'Country', 'Kenya'],
  ['keywords', 'Keyword', 'strike'],
])('%s take an owner from a spreadsheet, and give it back', async (list, headings, row) => {
  const { admin, send, stored } = await startImporting();
  await send(list, `${headings},Owner,Owner e-mail`, `${row},Bo,Bo <Bo@Example.com>`);
  expect(await stored(list)).toMatchObject([{ owner: 'bo@example.com', extra: { Owner: 'Bo' } }]);
  expect((await admin.get(`/api/collections/${list}?q=bo@example`)).body.total).toBe(1);

  const file = (await admin.get(`/api/export/${list}`)).body;
  expect(await send(list, file)).toMatchObject(NOTHING_CHANGES);
  await send(list, file.replace('bo@', 'cy@'));
  expect(await stored(list)).toMatchObject([{ owner: 'cy@example.com', extra: { Owner: 'Bo' } }]);
});

test('a tier is read as people write it', async () => {
  const { send, stored } = await startImporting();
  const cells = [
    '1',
    'Tier 2',
    'T3',
    '4.0',
    '1 - vital',
    'Medium',
    '２',
    '#REF!',
    '12',
    '1-2',
    '1.5',
    '0',
    '',
  ];
  await send('suppliers', 'Name,Tier', ...cells.map((cell, index) => `Firm ${10 + index},${cell}`));
  const tiers = (await stored('suppliers')).map(({ tier, extra }) => tier ?? extra?.Tier);
  expect(tiers).toEqual([1, 2, 3, 4, 1, 3, 2, '#REF!', '12', '1-2', '1.5', '0', undefined]);
});

test('a cell that is not understood costs no row, is kept, and is warned of once', async () => {
  const { admin, send, stored } = await startImporting();
  const file = ['Name,Tier,Owner', 'Alder,Gold,a@example.com; b@example.com'];
  const { added, warnings } = await send('suppliers', ...file);
  expect(added).toBe(1);
  expect(warnings.map(({ message }) => message).join(' ')).toMatch(
    /Tier "Gold" is not 1 to 4.* Owner "a@example.com; b@example.com" is not one email address/,
  );
  const [alder] = await stored('suppliers');
  expect(alder.extra).toEqual({ Tier: 'Gold', Owner: 'a@example.com; b@example.com' });
  expect(Object.keys(alder)).not.toContain('owner');
  expect(await send('suppliers', ...file)).toMatchObject(NOTHING_CHANGES);
  const exported = (await admin.get('/api/export/suppliers')).body;
  expect(await send('suppliers', exported)).toMatchObject(NOTHING_CHANGES);
});

test('what an earlier import kept among the other columns moves to its field', async () => {
  const { admin, send, stored } = await startImporting();
  const extra = { Tier: '1', Owner: 'bo@example.com', Floor: '1' };
  await admin.post('/api/collections/suppliers', { name: 'Alder', extra });
  await send('suppliers', 'Name,Tier,Owner', 'Alder,1,bo@example.com');
  const [alder] = await stored('suppliers');
  expect([alder.tier, alder.owner, alder.extra]).toEqual([1, 'bo@example.com', { Floor: '1' }]);
});

test("a script's own owner and tier are stored as sent, and outlast an edit, an export and its import", async () => {
  const { admin, send, stored } = await startImporting();
  const watches = [
    { name: 'Alder', owner: { team: 7 }, tier: ['gold'] },
    { name: 'Birch', owner: 'Bo <Bo@Example.com>', tier: 'Critical' },
  ];
  for (const watch of watches) {
    const { body } = await admin.post('/api/collections/suppliers', watch);
    await admin.patch(`/api/collections/suppliers/${body.id}`, { otherNames: [`${watch.name} Group`] });
  }
  const file = (await admin.get('/api/export/suppliers')).body;
  expect(await send('suppliers', file)).toMatchObject(NOTHING_CHANGES);
  expect(await stored('suppliers')).toMatchObject(watches);
});

test("an inventory's rows for one product may name several owners", async () => {
  const { send, stored } = await startImporting();
  const rows = ['Ledger,7,a@example.com', 'Ledger,8,b@example.com'];
  const { problems, warnings } = await send('products', 'Product,Version,Owner', ...rows);
  expect(problems).toEqual([]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining('Row 3 names another owner') }]);
  expect(await stored('products')).toMatchObject([{ owner: 'a@example.com', extra: { Version: '7; 8' } }]);
});
