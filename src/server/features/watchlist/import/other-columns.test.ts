import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';
import { workbook } from '#server/testing/workbook.ts';

const NOTHING_CHANGES = { added: 0, updated: 0, problems: [], questions: [] };

test('other columns are kept, found, left alone by edits and blanks, and mended by the next import', async () => {
  const { admin, send, stored } = await startImporting();
  await send(
    'suppliers',
    'Name,Class,Owner,Supplies,Notes,Notes,',
    'Alder,1,Ana,Ball bearings,a,b,c',
    'Birch,,,,,,',
  );
  const extra = {
    Class: '1',
    Owner: 'Ana',
    Supplies: 'Ball bearings',
    Notes: 'a',
    'Notes (2)': 'b',
    'Column G': 'c',
  };
  const [alder, birch] = await stored('suppliers');
  expect(alder.extra).toEqual(extra);
  expect(birch).not.toHaveProperty('extra');
  expect((await admin.get('/api/collections/suppliers?q=bearings')).body.items).toEqual([alder]);

  await admin.patch(`/api/collections/suppliers/${alder.id}`, { domain: 'alder.example' });
  expect(await send('suppliers', 'Name,CLASS,Owner', 'Alder,2,')).toMatchObject({ updated: 1 });
  expect((await stored('suppliers'))[0].extra).toEqual({ ...extra, Class: '2' });

  await send('suppliers?mapping=name,-,-,', 'Name,Bank,Salary,Class', 'Birch,1,2,3');
  expect((await stored('suppliers'))[1].extra).toEqual({ Class: '3' });
});

test("an inventory's rows for one product make one watch, with all their versions", async () => {
  const { send, stored } = await startImporting();
  const rows = ['Example,Ledger,7.10', 'Example,Ledger,7.9', 'Example,Ledger,7.10'];
  expect(await send('products', 'Vendor,Product,Version', ...rows)).toMatchObject({ added: 1, problems: [] });
  expect(await stored('products')).toMatchObject([{ name: 'Ledger', extra: { Version: '7.9; 7.10' } }]);
  expect(await send('products', 'Vendor,Product,Version', ...rows.toReversed())).toMatchObject(
    NOTHING_CHANGES,
  );
});

test("a workbook's dates, percentages and padded numbers are kept as they read, and positions are not rounded", async () => {
  const { send, stored } = await startImporting();
  const as = (number, format) => ({ number, format });
  const rows = [
    ['Name', 'Lat', 'Lng', 'Lease ends', 'Audited', 'Share', 'Version', 'Postcode'],
    [
      'Mill',
      as(50.63312, '0.00'),
      3.059,
      as(46471, 14),
      as(46471.5, 'd mmm yy h:mm'),
      as(0.07, 9),
      as(7.1, 2),
      as(1067, '00000'),
    ],
  ];
  await send('sites', workbook({ Sheet1: rows }));
  expect(await stored('sites')).toMatchObject([
    {
      latitude: 50.63312,
      extra: {
        'Lease ends': '2027-03-25',
        Audited: '2027-03-25 12:00',
        Share: '7%',
        Version: '7.10',
        Postcode: '01067',
      },
    },
  ]);
});

test('an export has the other columns, safe from formulas, and imports back unchanged', async () => {
  const [here, there] = [await startImporting(), await startImporting()];
  await here.send('suppliers', 'Supplier name,Company,Name,=Cost,Phone', 'Alder,Ours,Ana,=1+1,+44 20');
  await here.admin.post('/api/collections/suppliers', {
    name: 'Birch',
    extra: { Class: 2, Note: ' padded ', Raw: { a: 1 } },
  });
  const file = (await here.admin.get('/api/export/suppliers')).body;
  expect(file).toContain('"Watchfloor ID","Company","Name","\'=Cost","Phone","Class","Note"');
  expect(file).not.toMatch(/(^|,)"[=+@-]/m);
  expect(await here.send('suppliers', file)).toMatchObject(NOTHING_CHANGES);
  await there.send('suppliers', file);
  expect((await there.stored('suppliers'))[0]).toMatchObject({
    name: 'Alder',
    extra: { Company: 'Ours', Name: 'Ana', '=Cost': '=1+1', Phone: '+44 20' },
  });
});

test("a script's own `extra` is never overwritten", async () => {
  const { admin, send, stored } = await startImporting();
  await admin.post('/api/collections/suppliers', { name: 'Alder', extra: ['mine'] });
  expect(await send('suppliers', 'Name,Class', 'Alder,1')).toMatchObject({ unchanged: 1, warningCount: 1 });
  expect(await stored('suppliers')).toMatchObject([{ extra: ['mine'] }]);
});
