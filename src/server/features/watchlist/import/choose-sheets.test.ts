import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';
import { workbook } from '#server/testing/workbook.ts';

const left = (name, reason) => ({ name, imported: false, reason: expect.stringContaining(reason) });

const REGIONS = workbook({
  'Read me': [['Ask purchasing before you change this']],
  Europe: [
    ['Supplier', 'Domain'],
    ['Alder', 'alder.example'],
  ],
  Asia: [['Asia, as of March'], ['Website', 'Company'], ['birch.example', 'Birch'], ['no domain', 'Cedar']],
  Africa: [['Supplier'], ['Deodar']],
  Former: {
    hidden: true,
    rows: [
      ['Supplier', 'Domain'],
      ['Elm', 'elm.example'],
    ],
  },
  Spare: [],
  Contacts: [
    ['Name', 'Phone', 'Desk'],
    ['Ana Example', '1', '2'],
  ],
  Plants: [
    ['Name', 'City', 'Country'],
    ['Mill', 'Oslo', 'Norway'],
  ],
});

test('every sheet is named, those that fit are imported, and a problem names its sheet', async () => {
  const { send, stored } = await startImporting();
  expect(await send('suppliers', REGIONS)).toMatchObject({
    sheets: [
      left('Read me', 'No column'),
      { name: 'Europe', imported: true, rows: 1 },
      { name: 'Asia', imported: true, rows: 2 },
      { name: 'Africa', imported: true, rows: 1 },
      left('Former', 'hidden'),
      left('Spare', 'empty'),
      left('Contacts', 'not those of suppliers'),
      left('Plants', 'those of sites'),
    ],
    problems: [{ sheet: 'Asia', row: 4 }],
    encoding: null,
  });
  expect(await stored('suppliers')).toMatchObject([{ name: 'Alder' }, { name: 'Birch' }, { name: 'Deodar' }]);
  await send('sites', REGIONS);
  expect(await stored('sites')).toMatchObject([{ name: 'Mill' }]);
});

test('sheets can be chosen, hidden ones too, and a mapping holds for those with the same headings', async () => {
  const { send, stored } = await startImporting();
  await send('suppliers?sheet=Former&sheet=Africa', REGIONS);
  expect(await stored('suppliers')).toMatchObject([{ name: 'Deodar' }, { name: 'Elm' }]);
  expect((await send('suppliers?sheet=Mars', REGIONS)).error.message).toContain('no sheet "Mars"');

  const foreign = workbook({
    Nord: [
      ['Wer', 'Was'],
      ['Example', 'Ledger'],
    ],
    Süd: [
      ['Wer', 'Was'],
      ['Example', 'Mailroom'],
    ],
  });
  expect(await send('products?mapping=,vendor,name', foreign)).toMatchObject({ added: 2 });
});

test('a workbook with a sheet for each list gives each list its own', async () => {
  const { send, stored } = await startImporting();
  const lists = workbook({
    Suppliers: [['Name'], ['Alder']],
    Products: [['Name'], ['Ledger']],
    Keywords: [['Name'], ['strike']],
  });
  for (const list of ['suppliers', 'products', 'keywords']) await send(list, lists);
  expect(await stored('suppliers')).toMatchObject([{ name: 'Alder' }]);
  expect(await stored('products')).toMatchObject([{ name: 'Ledger' }]);
  expect(await stored('keywords')).toMatchObject([{ keyword: 'strike' }]);
});

test('a merged cell counts for each of its rows and columns', async () => {
  const { send, stored } = await startImporting();
  const rows = [
    ['Our sites'],
    ['Name', 'Place', '', 'Owner'],
    ['', 'City', 'Country'],
    ['Americas'],
    ['Lakeside', 'Toronto', 'Canada', 'Ana'],
    ['Riverside', 'London'],
    ['Strait', 'Singapore'],
  ];
  const merged = ['B1:E1', 'B2:B3', 'C2:D2', 'E2:E3', 'B4:E4', 'D5:D6', 'E5:E1048576', 'C7:D7'];
  expect((await send('sites', workbook({ Sheet1: { rows, merged } }))).problems).toMatchObject([
    { row: 4, message: expect.stringContaining('like a title') },
  ]);
  expect(await stored('sites')).toMatchObject([
    { name: 'Lakeside', country: 'CA', extra: { Owner: 'Ana' } },
    { name: 'Riverside', country: 'CA', extra: { Owner: 'Ana' } },
    { name: 'Strait', country: 'SG' },
  ]);
});

test('headings that are merged down are no row of the list', async () => {
  const { send } = await startImporting();
  const rows = [
    ['Name', 'Spend'],
    ['', '2040', '2041'],
    ['Alder', 1, 2],
  ];
  expect(await send('suppliers', workbook({ Sheet1: { rows, merged: ['B1:B2', 'C1:D1'] } }))).toMatchObject({
    added: 1,
  });
});
