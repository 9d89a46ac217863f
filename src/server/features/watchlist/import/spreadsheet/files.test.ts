import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { workbook } from '#server/testing/workbook.ts';

const CLEAN =
  'Name,Latitude,Longitude,Radius\nDépôt Nord,50.633,3.059,25.5\nTapachula depot,14.9,-92.26,100\n';
const EUROPEAN = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

const SAVED_AGAIN = {
  'byte-order mark': `\ufeff${CLEAN}`,
  'windows-1252 with decimal commas': iconv.encode(EUROPEAN, 'windows-1252'),
  'UTF-16 with tabs': iconv.encode(CLEAN.replaceAll(',', '\t').replaceAll('\n', '\r\n'), 'utf-16'),
  'sep line': `sep=;\r\n${EUROPEAN}`,
  'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
  'title and empty rows and columns': `Sites\nAs of March, 2027\n;;\n${EUROPEAN.replace(/^(?=.)/gm, ';').replaceAll('\n', ';\n\n')}`,
  'as typed':
    'LNG | site | lat | Radius (km)\n3.059 E | dépôt nord | 50.633 N | 25.5 km\n92.26 W | TAPACHULA DEPOT | 14.9 | 100 km',
  'pasted from a chat': `\`\`\`csv\n${CLEAN}\`\`\``,
  'control characters': CLEAN.replace('Dépôt', '\u001b[32mDé\0pôt\u001b[0m'),
  workbook: workbook({
    Notes: [['Ask facilities']],
    Sheet2: [
      ['Our sites'],
      null,
      ['Name', 'Lat', 'Lon', 'Radius'],
      ['Dépôt Nord', 50.633, 3.059, 25.5],
      ['Tapachula depot', 14.9, -92.26, 100],
    ],
  }),
};

test('however a file was saved, it gives the same sites', async () => {
  const { admin } = await startPortal();
  await admin.post('/api/import/sites', CLEAN);
  expect((await admin.get('/api/collections/sites')).body.items).toMatchObject([
    { name: 'Dépôt Nord', latitude: 50.633, longitude: 3.059, radiusKm: 25.5, country: 'FR' },
    { name: 'Tapachula depot', latitude: 14.9, longitude: -92.26, radiusKm: 100, country: 'MX' },
  ]);
  for (const [how, file] of Object.entries(SAVED_AGAIN)) {
    const { body } = await admin.post('/api/import/sites', file);
    expect(body, how).toMatchObject({ added: 0, updated: 0, unchanged: 2, problems: [] });
  }
});

test("a workbook's dates and row numbers are those that Excel shows", async () => {
  const { admin } = await startPortal();
  const rows = (day) => [
    ['Traveller', 'City', 'Departure', 'Return'],
    null,
    ['Sam', 'Oslo', day, day + 1],
    ['Kim', 'Oslo', day],
  ];
  for (const file of [workbook({ Trips: rows(46471) }), workbook({ Trips: rows(45009) }, 'date1904="1"')]) {
    expect((await admin.post('/api/import/trips?dryRun=1', file)).body).toMatchObject({
      preview: [{ row: 3, values: { from: '2027-03-25', to: '2027-03-26' } }],
      problems: [{ row: 4, message: 'To is empty.' }],
    });
  }
});

test('files that are too large or no spreadsheets are refused with the cause', async () => {
  const { admin } = await startPortal();
  const bomb = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(1000) }));
  // The unpacked size, in the central directory.
  bomb.writeUInt32LE(2 ** 31, bomb.indexOf('PK\x01\x02') + 24);
  const files = [
    [`Name\n${'a\n'.repeat(100_001)}`, 413, '100,000 rows'],
    [Buffer.alloc(20 * 2 ** 20 + 1, 'a'), 413, '20 MiB'],
    [bomb, 413, 'unpacks to more than'],
    [workbook({ Sheet1: [['Name']] }).slice(0, 200), 422, 'damaged'],
    [zipSync({ 'content.xml': strToU8('<a/>') }), 422, 'not an XLSX'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 422, '.xls'],
    ['%PDF-1.7', 422, 'PDF'],
    ['Name\nAcme\n"Brindle\nCorvid', 422, 'Row 3 has a quotation mark'],
    ['', 422, 'empty'],
  ];
  for (const [file, status, cause] of files) {
    expect(await admin.post('/api/import/suppliers', file)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  }
  expect((await admin.get('/api/collections/suppliers')).body.total).toBe(0);
}, 30_000);

test('the answer names the character set that was detected, and a chosen one is used instead', async () => {
  const { admin } = await startPortal();
  const preview = async (name, encoding, query = '') =>
    (await admin.post(`/api/import/suppliers?dryRun=1${query}`, iconv.encode(`Name\n${name}\n`, encoding)))
      .body;
  const read = (name, encoding) => ({ encoding, preview: [{ values: { name } }] });

  for (const [encoding, name] of [
    ['UTF-8', 'Huta Łódź'],
    ['windows-1250', 'Zakłady Przemysłowe Łódź Spółka Śląska'],
    ['windows-1251', 'Северный морской порт'],
    ['Shift_JIS', '東京物流サービス株式会社'],
  ])
    expect(await preview(name, encoding)).toMatchObject(read(name, encoding));

  for (const [encoding, name] of [
    ['windows-1250', 'Huta Łódź'],
    ['windows-1252', 'Þýðing ehf'],
    ['macintosh', 'Zürich Fracht'],
    ['cp850', 'Köln Fracht'],
  ])
    expect(await preview(name, encoding, `&encoding=${encoding}`)).toMatchObject(read(name, encoding));
  expect((await preview('Acme', 'utf-8', '&encoding=latin-0')).error.message).toContain(
    'not a known character set',
  );
});
