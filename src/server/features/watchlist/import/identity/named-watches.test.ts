import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';

const SUPPLIERS = 'Name,Domain';

test('two spellings of a supplier make one watch, in one file or in two', async () => {
  const { send, stored } = await startImporting();
  expect(
    await send('suppliers', SUPPLIERS, 'Acme Ltd,acme.example', 'ACME Limited,www.acme.example'),
  ).toMatchObject({
    added: 1,
    problems: [],
    warnings: [{ message: expect.stringContaining('is the same supplier') }],
  });
  for (const row of ['Acme Ltd,acme.example', 'Acme Ltd.,', 'The Acme Company,acme.example', 'Acme,'])
    expect(await send('suppliers', SUPPLIERS, row), row).toMatchObject({
      added: 0,
      unchanged: 1,
      questions: [],
    });
  expect(await stored('suppliers')).toHaveLength(1);
});

test('suppliers that are only alike are both watched, with a warning', async () => {
  const { send } = await startImporting();
  const rows = [
    'Brindle GmbH,',
    'Brindle Inc,',
    'Corvid Foods,corvid.example',
    'Corvid Freight,corvid.example',
  ];
  expect(await send('suppliers', SUPPLIERS, ...rows)).toMatchObject({
    added: 4,
    warnings: [{ row: 3 }, { row: 5 }],
  });
  const caterers = ['Alder Catering,facebook.com/alder', 'Birch Bakery,facebook.com/birch'];
  expect(await send('suppliers', SUPPLIERS, ...caterers)).toMatchObject({ added: 2, warnings: [] });
});

test("a supplier's mended name updates it, at once if the domain vouches for it and otherwise when the user does", async () => {
  const { send, stored } = await startImporting();
  await send('suppliers', SUPPLIERS, 'Quillon Frieght,quillon.example', 'Verow Labs,');
  const mended = [SUPPLIERS, 'Verrow Labs,', 'Quillon Freight,quillon.example'];
  expect(await send('suppliers?dryRun=1', ...mended)).toMatchObject({
    added: 1,
    updated: 1,
    questions: [{ key: '2', candidates: [{ values: { name: 'Verow Labs' } }] }],
  });
  await send('suppliers?answer=2=update', ...mended);
  expect(await stored('suppliers')).toMatchObject([{ name: 'Quillon Freight' }, { name: 'Verrow Labs' }]);
});

test('a product is found whether its vendor was missing, mistyped, formal or repeated', async () => {
  const { send, stored } = await startImporting();
  await send('products', 'Vendor,Product', ',Gatekeeper', 'Exampel,Mailroom', 'Example,Ledger');
  const mended = [
    'Example,Gatekeeper',
    'Example,Mailroom',
    '"Example, Inc.",Example Ledger',
    'Example,Ledger 2',
  ];
  expect(await send('products', 'Vendor,Product', ...mended)).toMatchObject({
    added: 1,
    updated: 2,
    unchanged: 1,
    questions: [],
  });
  expect((await stored('products')).map(({ vendor }) => vendor)).toEqual(Array(4).fill('Example'));
});

test('a country or a keyword is one, however it is written', async () => {
  const { send } = await startImporting();
  expect(await send('countries', 'Country', 'Germany', 'DE', 'Deutschland')).toMatchObject({
    added: 1,
    unchanged: 2,
  });
  expect(await send('keywords', 'Keyword', 'zero-day', 'Zero Day', 'C++', 'C#')).toMatchObject({
    added: 3,
    unchanged: 1,
  });
});
