import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';

const POSITIONS = 'Name,Country,Lat,Lng';
const CITIES = 'Name,City,Country';
const SURE = { problems: [], questions: [] };

test('a mended cell updates the site that the first import made', async () => {
  const { send, stored } = await startImporting();
  const cases = [
    ['Lost minus', POSITIONS, ',29.76,95.37', ',29.76,-95.37', 'US'],
    ['Swapped', POSITIONS, ',9.99,53.55', ',53.55,9.99', 'DE'],
    ['Wrong digit', POSITIONS, ',43.55,9.99', ',53.55,9.99', 'DE'],
    ['Nudged', POSITIONS, ',53.549,9.99', ',53.551,9.992', 'DE'],
    ['Wrong country', CITIES, 'London,Canada', 'London,UK', 'GB'],
    ['Missing country', CITIES, 'London,', 'London,Canada', 'CA'],
  ];
  for (const [name, headings, wrong, right, country] of cases) {
    await send('sites', headings, `${name},${wrong}`);
    const [{ id }] = (await stored('sites')).filter((site) => site.name === name);
    expect(await send('sites', headings, `${name},${right}`), name).toMatchObject({
      added: 0,
      updated: 1,
      ...SURE,
    });
    expect(
      (await stored('sites')).filter((site) => site.name === name),
      name,
    ).toMatchObject([{ id, country }]);
  }
});

test('a site that was stored outside its country is mended, and so is a mistyped name', async () => {
  const { admin, send, stored } = await startImporting();
  await admin.post('/api/collections/sites', {
    name: 'Yard',
    country: 'US',
    latitude: 29.76,
    longitude: 95.37,
  });
  expect(await send('sites', CITIES, 'Yard,Dallas,USA')).toMatchObject({ updated: 1, ...SURE });
  await send('sites', CITIES, 'Harbuor office,Oslo,', 'Depot A,Oslo,');
  expect(await send('sites', CITIES, 'Harbour office,Oslo,', 'Depot B,Oslo,')).toMatchObject({
    added: 1,
    updated: 1,
    warnings: [{ row: 2, message: expect.stringContaining('Harbuor office') }],
  });
  expect((await stored('sites')).map(({ name }) => name)).toEqual([
    'Depot A',
    'Depot B',
    'Harbour office',
    'Yard',
  ]);
});

test('a namesake above a stored site is a second site', async () => {
  const { send, stored } = await startImporting();
  await send('sites', CITIES, 'Warehouse,Hamburg,');
  const [hamburg] = await stored('sites');
  expect(await send('sites', CITIES, 'Warehouse,Munich,', 'Warehouse,Hamburg,')).toMatchObject({
    added: 1,
    unchanged: 1,
    ...SURE,
  });
  expect(await stored('sites')).toEqual([
    hamburg,
    expect.objectContaining({ latitude: expect.closeTo(48.1, 0) }),
  ]);
});

test('a site that may have moved waits for an answer, beside the stored one', async () => {
  const { send, stored } = await startImporting();
  await send('sites', CITIES, 'Warehouse,Hamburg,');
  const [hamburg] = await stored('sites');
  const munich = (query) => send(`sites?${query}`, CITIES, 'Warehouse,Munich,');

  expect(await munich('')).toMatchObject({
    added: 0,
    updated: 0,
    problems: [{ row: 2, message: expect.stringContaining('This may be "Warehouse" (53.') }],
    questions: [
      {
        key: '2',
        values: { city: expect.stringContaining('Munich') },
        candidates: [{ id: hamburg.id, values: { latitude: String(hamburg.latitude) } }],
        decision: 'skip',
        answered: false,
      },
    ],
  });
  expect(await stored('sites')).toEqual([hamburg]);
  expect(await munich('dryRun=1&answer=2=add')).toMatchObject({ added: 1, problems: [], warnings: [] });
  expect(await munich('dryRun=1&answer=2=skip')).toMatchObject({ added: 0, updated: 0, problems: [] });
  expect(await munich('dryRun=1&unanswered=update')).toMatchObject({ updated: 1, problems: [] });
  expect(await munich('answer=2=update:deleted')).toMatchObject({ updated: 0, problemCount: 1 });
  expect((await munich('answer=yes')).error.message).toContain('is not like 7=add');
  await munich(`answer=2=update:${hamburg.id}`);
  expect(await stored('sites')).toMatchObject([{ id: hamburg.id, latitude: expect.closeTo(48.1, 0) }]);
});

test('a site that moves down the street says where it was', async () => {
  const { send } = await startImporting();
  await send('sites', POSITIONS, 'Store,,53.55,9.93');
  expect(await send('sites', POSITIONS, 'Store,,53.552,9.933')).toMatchObject({
    updated: 1,
    warnings: [{ message: expect.stringContaining('53.55, 9.93') }],
  });
});

test('a second branch in one town waits for an answer', async () => {
  const { send, stored } = await startImporting();
  const headings = 'Name,City,Lat,Lng';
  await send('sites', headings, 'Store,Berlin,52.51,13.31');
  const before = await stored('sites');
  for (const place of [',52.46,13.5', 'Berlin,52.46,13.5', ',52.51,13.52', ',52.53,13.34', 'Berlin,,']) {
    expect(await send('sites', headings, `Store,${place}`), place).toMatchObject({
      problemCount: 1,
      questions: [{ decision: 'skip' }],
    });
  }
  expect(await stored('sites')).toEqual(before);
  expect(await send('sites', headings, 'Store,,52.46,13.5', 'Store,,52.51,13.31')).toMatchObject({
    added: 1,
    unchanged: 1,
    ...SURE,
  });
});

test('a namesake in another country is added, with a warning', async () => {
  const { send } = await startImporting();
  await send('sites', CITIES, 'Head office,Oslo,');
  expect(await send('sites', CITIES, 'Head office,Nairobi,')).toMatchObject({
    added: 1,
    problems: [],
    warnings: [{ message: expect.stringContaining('Norway') }],
    questions: [{ decision: 'add' }],
  });
});

test('a position outside its country is a problem, which says what would mend it', async () => {
  const { send } = await startImporting();
  const { problems } = await send(
    'sites',
    POSITIONS,
    'Houston yard,USA,29.76,95.37',
    'Swapped,Germany,9.99,53.55',
    'South,Australia,33.87,151.21',
    'Wrong,France,52.52,13.4',
  );
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/not in United States, but in China. Is a minus sign .* 29.76, -95.37/),
    expect.stringMatching(/swapped\? 53.55, 9.99 is in Germany/),
    expect.stringMatching(/but at sea. Is a minus sign .* -33.87, 151.21/),
    expect.stringMatching(/not in France, but in Germany. Mend/),
  ]);
  const trip = await send(
    'trips',
    'Traveller,Place,Country,Lat,Lng,From,To',
    'Sam,Yard,US,29.76,95.37,2041-01-01,2041-01-02',
  );
  expect(trip.problemCount).toBe(1);
});

test('borders, coasts, platforms at sea, small states and territories are in their country', async () => {
  const { send } = await startImporting();
  const rows = [
    'Border works,Switzerland,47.59,7.59',
    'Platform,Norway,56.55,3.21',
    'Gulf rig,USA,26.13,-94.9',
    'Quay,Monaco,43.735,7.424',
    'Chancery,Vatican City,41.902,12.454',
    'Atoll,Maldives,4.17,73.51',
    'Island plant,USA,18.44,-66.06',
    'Tower,China,22.28,114.16',
    'Cane mill,France,-20.88,55.45',
    'Date line,Fiji,-16.8,-179.97',
  ];
  expect(await send('sites', POSITIONS, ...rows)).toMatchObject({
    added: rows.length,
    problems: [],
    warnings: [],
  });
  expect(await send('sites', POSITIONS, 'Aberdeen base,UK,57.15,2.11')).toMatchObject({
    added: 1,
    warnings: [{ message: expect.stringContaining('57.15, -2.11') }],
  });
});
