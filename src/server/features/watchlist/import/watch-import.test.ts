import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';

const problem = (row, cause) => ({ row, message: expect.stringContaining(cause) });

test('wrong rows are named while good ones import, and a preview says the same but stores nothing', async () => {
  const { send, stored } = await startImporting();
  const file = [
    'Offices 2027',
    '',
    'Office,City,Lat,Lng,People',
    'HQ,Cologne,,,"Ana\nBo"',
    'Plant,Birmingham,,,',
    'Pole,,95,0,',
    'Half,,14.9,,',
    'HQ,Köln,,,',
    'hq,Köln,,,Cy',
    'Split,,14,9,-92,26',
    ',Oslo,,,',
  ];
  const preview = await send('sites?dryRun=1', ...file);
  expect(preview).toMatchObject({ added: 1, unchanged: 1, headerRow: 3 });
  expect(preview.preview[0]).toMatchObject({ row: 4, values: { city: 'Köln, Germany', radiusKm: '100' } });
  expect(preview.problems).toEqual([
    problem(5, 'could be Birmingham, United Kingdom or'),
    problem(6, 'Latitude "95"'),
    problem(7, 'Longitude is empty'),
    problem(9, 'Row 4 has the same name'),
    problem(10, 'more cells'),
    problem(11, 'Name is empty'),
  ]);
  expect(await stored('sites')).toEqual([]);
  expect(await send('sites', ...file)).toEqual(preview);
  expect(await send('sites', ...file)).toMatchObject({ added: 0, updated: 0 });
});

test('a blank or absent column leaves the stored value', async () => {
  const { send, stored } = await startImporting();
  await send(
    'suppliers',
    'Company,Aliases,Website',
    'Brindle,"Brindle, Inc., BRN",https://www.brindle.example/about',
  );
  expect(await send('suppliers', 'Name,Domain', 'BRINDLE,n/a')).toMatchObject({ updated: 0, unchanged: 1 });
  expect(await send('suppliers', 'Name,Domain', 'Brindle,brn.example')).toMatchObject({
    added: 0,
    updated: 1,
  });
  expect(await stored('suppliers')).toMatchObject([
    { name: 'Brindle', otherNames: ['Brindle, Inc.', 'BRN'], domain: 'brn.example' },
  ]);

  await send('sites', 'Name,City,Radius', 'HQ,Oslo,30');
  await send('sites', 'Name,People', 'HQ,Ana');
  expect(await stored('sites')).toMatchObject([{ country: 'NO', radiusKm: 30, people: 'Ana' }]);
});

test('a plain list keeps its commas, and unknown headings can be mapped by hand', async () => {
  const { send, stored } = await startImporting();
  await send('suppliers', 'Suppliers', 'Name', 'Acme, Inc.', 'Brindle, Ltd');
  expect(await stored('suppliers')).toMatchObject([{ name: 'Acme, Inc.' }, { name: 'Brindle, Ltd' }]);

  const file = ['Wer;Was', 'Fortinet;FortiOS'];
  expect(await send('products?dryRun=1', ...file)).toMatchObject({
    columns: [
      { heading: 'Wer', field: null },
      { heading: 'Was', field: null },
    ],
    problems: [problem(1, 'No column was recognised as Product')],
  });
  expect((await send('products', ...file)).error.code).toBe('unreadable');
  expect((await send('products?mapping=name,name', ...file)).error.message).toContain('both Product');
  await send('products?mapping=vendor,name', ...file);
  expect(await stored('products')).toMatchObject([{ vendor: 'Fortinet', name: 'FortiOS' }]);
  expect(await send('countries?headerRow=0&mapping=country', 'NA', 'France', 'fr')).toMatchObject({
    added: 2,
    problems: [],
  });
});

test('the order of day and month comes from the file or the user, never from a guess', async () => {
  const { send } = await startImporting();
  const file = ['Traveller,City,From,To', 'Sam,Oslo,03/04/2027,05/04/2027'];
  const from = async (...asked) => (await send(...asked)).preview[0].values.from;
  expect(await send('trips', ...file)).toMatchObject({
    added: 0,
    needsDateOrder: true,
    problems: [problem(2, '03/04/2027')],
  });
  expect(await from('trips?dryRun=1&dateOrder=month-first', ...file)).toBe('2027-03-04');
  expect(await from('trips?dryRun=1', ...file, 'Kim,Oslo,25/04/2027,26/04/2027')).toBe('2027-04-03');
});

test('legs that follow one another are one trip, which a corrected row completes', async () => {
  const { send, stored } = await startImporting();
  const file = (city) => [
    'Traveller,City,From,To',
    'Sam,Rome,2027-06-01,2027-06-02',
    `Sam,${city},2027-03-01,2027-03-04`,
    'Sam,Paris,2027-03-04,2027-03-06',
  ];
  expect(await send('trips', ...file('Olso'))).toMatchObject({ added: 2, problems: [problem(3, 'Olso')] });
  expect(await send('trips', ...file('Oslo'))).toMatchObject({ added: 0, updated: 1 });
  expect(await send('trips', ...file('Olso'))).toMatchObject({ added: 0, updated: 0 });
  expect((await stored('trips')).map(({ legs }) => legs.map(({ country }) => country))).toEqual([
    ['NO', 'FR'],
    ['IT'],
  ]);
});

const leg = (place, from) => ({ place, latitude: -33.9, longitude: 18.4, from, to: from });
const WATCHES = {
  sites: { name: '=Dépôt "Sud"', latitude: -33.9, longitude: 18.4, radiusKm: 1.125, people: '+27 1\nAna' },
  trips: {
    traveller: 'Sam',
    contact: '+44 20',
    legs: [leg('Camp', '2027-01-02'), leg('Mine', '2027-03-04')],
  },
  suppliers: { name: '@Home', otherNames: ['Smith, Jones'], domain: 'home.example' },
  products: { name: 'Notepad++' },
  countries: { country: 'NA' },
  keywords: { keyword: '-port; strike' },
};

test('an export imports back unchanged, here and in another portal', async () => {
  const [here, there] = [await startImporting(), await startImporting()];
  for (const [collection, watch] of Object.entries(WATCHES)) {
    const { id: _, ...fields } = (await here.admin.post(`/api/collections/${collection}`, watch)).body;
    const file = (await here.admin.get(`/api/export/${collection}`)).body;
    expect(file).not.toMatch(/(^|,)"[=+@-]/m);
    expect(await here.send(collection, file), collection).toMatchObject({
      added: 0,
      updated: 0,
      unchanged: 1,
      problems: [],
    });
    await there.send(collection, file);
    expect(await there.stored(collection)).toEqual([{ ...fields, id: expect.any(String) }]);
  }
});

test('two imports at once store each watch once, and alerts exist by the answer', async () => {
  const { admin, visitor, send, stored } = await startImporting();
  const source = await admin.post('/api/sources', {
    name: 'Victims',
    kind: 'ransomlook',
    url: 'http://127.0.0.1/api/recent',
    enabled: false,
  });
  await admin.post(`/api/sources/${source.body.id}/upload`, [
    { post_title: 'Brindle Ltd', group_name: 'moth', discovered: new Date().toISOString() },
  ]);
  await Promise.all([send('suppliers', 'Name', 'Brindle'), send('suppliers', 'Name', 'Brindle')]);
  expect(await stored('suppliers')).toHaveLength(1);
  expect(await stored('alerts')).toHaveLength(1);
  expect((await visitor.post('/api/import/suppliers', 'Name\nAcme')).status).toBe(401);
  expect((await visitor.get('/api/export/suppliers')).status).toBe(401);
});

test("a sum under the table and a formula's error are reported, but a company called Total is imported", async () => {
  const { send } = await startImporting();
  const preview = (...rows) => send('suppliers?dryRun=1', 'Name,Domain,Spend', ...rows);
  for (const sum of ['Total,,40', 'Grand Total,1,40', 'TOTAL: 1,,'])
    expect(await preview('Acme,,40', sum)).toMatchObject({
      added: 1,
      problems: [problem(3, 'looks like a sum')],
    });
  expect(await preview('Total,,30', 'Acme,,10')).toMatchObject({ added: 2, problems: [] });
  expect(await preview('Acme,,10', 'Total,total.example,30')).toMatchObject({ added: 2, problems: [] });
  expect(await preview('#REF!,,', 'Acme,,#DIV/0!')).toMatchObject({
    added: 1,
    problems: [problem(2, 'Name is #REF!')],
  });
});
