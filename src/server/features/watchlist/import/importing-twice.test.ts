import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';

const RUNS = { seed: 20_410_301, numRuns: 40 };

// Few values, so that rows often repeat, contradict or resemble one another.
const oneOf = fc.constantFrom;
const tier = oneOf('', '1', '2', '=A1');
const day = (offset) => new Date(Date.UTC(2041, 2, 1 + offset)).toISOString().slice(0, 10);
const dates = fc
  .tuple(oneOf(0, 2, 3, 6, 14, 90), fc.nat(3))
  .map(([from, days]) => `${day(from)},${day(from + days)}`);
const place = oneOf(
  'Hamburg,,,',
  'Munich,,,',
  'London,UK,,',
  'London,Canada,,',
  ',,29.76,95.37',
  ',US,29.76,-95.37',
  ',,53.5,10',
  ',US,1,1',
  ',,,',
  ',DE,,',
);

const KINDS = {
  sites: [
    'Name,City,Country,Lat,Lng,People,Tier',
    oneOf('Warehouse', 'WAREHOUSE', 'Warehuose', 'Yard'),
    place,
    oneOf('', 'Ana', 'Bo'),
    tier,
  ],
  trips: [
    'Traveller,City,From,To,Trip,Tier',
    oneOf('Maria', 'Maria', 'Mario'),
    oneOf('Oslo', 'Rome', 'Paris', 'Rmoe'),
    dates,
    oneOf('', '', '', 'K1', 'K2'),
    tier,
  ],
  suppliers: [
    'Name,Domain,Aliases,Tier',
    oneOf('Acme', 'Acme Ltd', 'ACME Limited', 'Acme GmbH', 'Brindle', 'Brindel'),
    oneOf('', 'a.example', 'b.example', '?'),
    oneOf('', '', 'Acme'),
    tier,
  ],
  products: [
    'Vendor,Product,Version',
    oneOf('', 'Example', 'Example Inc', 'Exampel', 'Other'),
    oneOf('Ledger', 'Example Ledger', 'Ledgre', 'Ledger 2'),
    tier,
  ],
  countries: ['Country,Tier', oneOf('DE', 'Germany', 'NA', 'Namibia', 'Atlantis'), tier],
  keywords: ['Keyword,Tier', oneOf('zero-day', 'Zero Day', 'C++', 'c', '!'), tier],
};

test.for(Object.keys(KINDS))(
  'importing %s twice equals importing them once, and their export changes nothing',
  { timeout: 120_000 },
  async (collection) => {
    const { admin, db, send, stored } = await startImporting();
    const [headings, ...cells] = KINDS[collection];
    const rows = fc.array(
      fc.tuple(...cells).map((row) => row.join()),
      { maxLength: 6 },
    );

    const property = fc.asyncProperty(rows, rows, async (earlier, file) => {
      await db.deleteFrom('watches').execute();
      await send(collection, headings, ...earlier);
      await send(collection, headings, ...file);
      const once = await stored(collection);
      expect(await send(collection, headings, ...file)).toMatchObject({ added: 0, updated: 0, merged: 0 });
      const exported = (await admin.get(`/api/export/${collection}`)).body;
      expect(await send(collection, exported)).toMatchObject({
        added: 0,
        updated: 0,
        problems: [],
        questions: [],
      });
      expect(await stored(collection)).toEqual(once);
    });
    await fc.assert(property, RUNS);
  },
);
