import { expect, test } from 'vitest';
import { withDelivery } from '#server/testing/delivery.ts';
import { startPortal } from '#server/testing/portal.ts';

const IMPORT = '/api/import/firestore';
const ADVISORIES = '/api/collections/advisoryArticles';
const TIME = '2025-03-01T09:00:00.150Z';
const PARTS = { _seconds: 1740819600, _nanoseconds: 150_000_000 };
const POINT = { latitude: 0, longitude: 9.5 };
const ROOT = 'projects/example/databases/(default)/documents';

const advisory = (time, point, reference) => ({
  title: 'Patch the café’s gateway',
  draft: false,
  tags: ['Law Sector'],
  createdAt: time,
  extra: { seen: [time], point, reference, count: 3, none: null, empty: [] },
});
const marked = (type, value) => ({ __datatype__: type, value });
const MARKED = {
  ...advisory(
    marked('timestamp', PARTS),
    marked('geopoint', { _latitude: 0, _longitude: 9.5 }),
    marked('documentReference', 'users/u1'),
  ),
  __collections__: {},
};
const BARE = advisory(PARTS, { _latitude: 0, _longitude: 9.5 }, 'users/u1');
const FIREFOO = advisory({ __time__: TIME }, { __lat__: 0, __lon__: 9.5 }, { __ref__: 'users/u1' });
const typed = (id) => ({
  name: `${ROOT}/advisoryArticles/${id}`,
  createTime: '2025-03-01T09:00:00.150123Z',
  fields: {
    title: { stringValue: BARE.title },
    draft: { booleanValue: false },
    tags: { arrayValue: { values: [{ stringValue: 'Law Sector' }] } },
    extra: {
      mapValue: {
        fields: {
          seen: { arrayValue: { values: [{ timestampValue: TIME }] } },
          point: { geoPointValue: { longitude: 9.5 } },
          reference: { referenceValue: `${ROOT}/users/u1` },
          count: { integerValue: '3' },
          none: { nullValue: null },
          empty: { arrayValue: {} },
        },
      },
    },
  },
});
const named = (id) => JSON.stringify({ advisoryArticles: { [id]: BARE } });
const meta = { app: 'firefoo' };

const SHAPES = {
  whole: (id) => ({ __collections__: { advisoryArticles: { [id]: MARKED } } }),
  unnamed: (id) => ({ [id]: MARKED }),
  named,
  rest: (id) => ({ documents: [typed(id)] }),
  restDocument: typed,
  restPages: (id) => [{ documents: [typed(id)], nextPageToken: 'more' }, {}],
  restQuery: (id) => [{ readTime: TIME }, { document: typed(id), readTime: TIME }],
  firefoo: (id) => ({ meta: { ...meta, resourcePath: ['advisoryArticles'] }, data: { [id]: FIREFOO } }),
  firefooPaths: (id) => ({ meta, data: { [`advisoryArticles/${id}`]: FIREFOO } }),
  firefooWhole: (id) => ({ meta, data: { __collections__: { advisoryArticles: { [id]: FIREFOO } } } }),
  unnamedList: (id) => [
    { id, ...advisory({ seconds: PARTS._seconds, nanoseconds: 150e6 }, POINT, 'users/u1') },
  ],
  byteOrderMark: (id) => `\ufeff${named(id)}`,
  utf16: (id) => Buffer.from(`\ufeff${named(id)}`, 'utf16le'),
  utf16BigEndian: (id) => Buffer.from(named(id), 'utf16le').swap16(),
};

test('every shape of export gives the same article', async () => {
  const { admin } = await startPortal();
  for (const [id, fileOf] of Object.entries(SHAPES)) {
    const query = id.startsWith('unnamed') ? '?collection=advisoryArticles' : '';
    expect((await admin.post(IMPORT + query, fileOf(id))).body, id).toMatchObject({ added: 1, problems: [] });
    expect((await admin.get(`${ADVISORIES}/${id}`)).body).toEqual({
      ...advisory(TIME, POINT, 'users/u1'),
      ...{ id, tlp: 'AMBER', version: 1, updatedAt: TIME },
    });
  }
});

test('a dry run stores nothing, and a second import neither adds nor undoes anything', async () => {
  const { admin, db } = await startPortal();
  const file = {
    advisoryArticles: { edited: BARE, purged: BARE },
    cyber_news: [{ title: 'Without an id' }, { id: 'deleted', title: 'Deleted here' }],
  };
  const preview = (await admin.post(`${IMPORT}?dryRun=1`, file)).body;
  expect((await admin.get(ADVISORIES)).body.total).toBe(0);
  expect(preview.added).toBe(4);
  expect((await admin.post(IMPORT, file)).body).toEqual(preview);

  await admin.patch(`${ADVISORIES}/edited`, { title: 'Edited here' });
  await db.deleteFrom('articles').where('id', '=', 'purged').execute();
  await admin.delete('/api/collections/cyber_news/deleted');
  await admin.post(ADVISORIES, { id: 'native', title: 'Written here' });
  file.advisoryArticles.native = BARE;

  expect((await admin.post(IMPORT, file)).body).toMatchObject({ added: 0, updated: 0, unchanged: 5 });
  const titles = async (path) => (await admin.get(path)).body.items.map(({ title }) => title).sort();
  expect(await titles(ADVISORIES)).toEqual(['Edited here', 'Written here']);
  expect(await titles('/api/collections/cyber_news')).toEqual(['Without an id']);
});

test("old data's types are taken where nothing is lost", async () => {
  const { admin } = await startPortal();
  const geo = {
    title: 2025,
    conclusion: null,
    body: { legal: 7, social: null },
    tags: 'Law Sector',
    createdAt: 1740819600150,
  };
  const clashing = { id: 'other', version: 'v2', updatedAt: TIME, draft: 'false' };
  await admin.post(IMPORT, {
    geoArticles: { g: { ...geo, ...clashing, tlp: 'TLP:Red' } },
    advisoryArticles: { a: { rapidScore: 7.5, cves: ['CVE-2025-0001', 'CVE-2025-0002'] } },
    scraped_events: {
      e: { severity: 3, latitude: ' 48.85', longitude: '2.35', event_date: PARTS, level: 9 },
    },
  });
  const stored = async (path) => (await admin.get(`/api/collections/${path}`)).body;
  expect(await stored('geoArticles/g')).toEqual({
    ...{ id: 'g', title: '2025', body: { legal: '7' }, tags: ['Law Sector'], draft: true, tlp: 'RED' },
    ...{ createdAt: TIME, updatedAt: TIME, version: 1, original: clashing },
  });
  expect(await stored('advisoryArticles/a')).toMatchObject({
    rapidScore: '7.5',
    cves: 'CVE-2025-0001, CVE-2025-0002',
    draft: true,
  });
  expect(await stored('scraped_events/e')).toMatchObject({
    severity: '3',
    latitude: 48.85,
    country: 'FR',
    event_date: TIME,
    original: { level: 9 },
  });
});

test('each document that is left out is reported, and the others come in', async () => {
  const { admin } = await startPortal();
  const { body } = await admin.post(IMPORT, {
    advisoryArticles: {
      good: { title: 'Good', subCollection: { 'advisoryArticles/good/notes': { n1: { text: 'Note' } } } },
      parent: { __collections__: { notes: { n2: { text: 'Note' } } } },
      text: 'no document',
      dated: { createdAt: '01/02/2025' },
      large: { context: 'x'.repeat(2 ** 20) },
      deep: { extra: JSON.parse(`${'['.repeat(50)}${']'.repeat(50)}`) },
    },
    scraped_events: [
      { id: 'e', latitude: 91 },
      { id: 'f', title: 'One' },
      { id: 'f', title: 'Two' },
    ],
  });
  expect(body).toMatchObject({ added: 2, leftOut: 8 });
  expect(body.problems.map(({ row, message }) => `${row} ${message}`)).toEqual([
    '2 advisoryArticles/*/notes: the portal has no such collection',
    '5 advisoryArticles/text: it is not an object of fields',
    '6 advisoryArticles/dated: createdAt: must be an ISO 8601 time',
    '7 advisoryArticles/large: it is too large: the limit is 1 MiB',
    '8 advisoryArticles/deep: it is nested deeper than 30 levels',
    expect.stringMatching(/^9 scraped_events\/e: latitude: .*90/),
    '11 scraped_events/f: an earlier document has the same id',
  ]);
});

test('a file that is no whole export says what to do, and only admins may import', async () => {
  const { admin, user } = await startPortal();
  const refusal = async (file) => (await admin.post(IMPORT, file)).body.error.message;
  expect(await refusal('')).toBe('The file is empty.');
  expect(await refusal(named('a').slice(0, -9))).toMatch(/not valid JSON.*gcloud/);
  expect(await refusal({ a1: BARE })).toContain('Say which it holds');
  expect(await refusal({ users: [{ localId: 'u1' }] })).toContain('firebase-users');
  const page = await admin.post(IMPORT, { documents: [typed('a')], nextPageToken: 'more' });
  expect(page.body).toMatchObject({
    added: 1,
    problems: [{ row: 0, message: expect.stringContaining('one page') }],
  });
  expect((await (await user()).post(IMPORT, named('b'))).status).toBe(403);
});

test('a large file is read in another process, with the same results and refusals', async () => {
  const { admin } = await startPortal();
  const padded = (file) => JSON.stringify(file) + ' '.repeat(300_000);
  const [imported, refused] = await Promise.all([
    admin.post(IMPORT, padded({ advisoryArticles: { a: BARE, b: 7 } })),
    admin.post(IMPORT, padded({ a: BARE })),
  ]);
  expect(imported.body).toMatchObject({
    added: 1,
    problems: [{ row: 2, message: 'advisoryArticles/b: it is not an object of fields' }],
  });
  expect((await admin.get(`${ADVISORIES}/a`)).body).toMatchObject(advisory(TIME, POINT, 'users/u1'));
  expect(refused).toMatchObject({ status: 400, body: { error: { needsCollection: true } } });
});

test('what is imported is history: it notifies nobody, and never expires', async () => {
  const portal = await withDelivery();
  const { admin, db } = portal;
  await portal.addHook('webhook', 'AMBER');
  const now = new Date().toISOString();
  await admin.post(IMPORT, {
    ransomlook_news: { v: { victim: 'Acme', date: now } },
    scraped_events: { e: { title: 'Flood', event_date: TIME } },
    advisoryArticles: { a: { ...BARE, createdAt: now } },
  });
  expect(await db.selectFrom('publications').select('unannouncedAt').execute()).toEqual([
    { unannouncedAt: null },
  ]);
  await portal.deliver();

  expect(await portal.deliveries()).toEqual([]);
  expect((await admin.get('/api/collections/alerts')).body.items).toMatchObject([{ quiet: 'history' }]);
  expect(await db.selectFrom('feed_items').select('kept').execute()).toEqual([{ kept: 1 }, { kept: 1 }]);
});

test('other requests are answered while a large file is stored', async () => {
  const { admin } = await startPortal();
  const news = Array.from({ length: 1500 }, (_, id) => ({ id, title: `Story ${id}` }));
  const importing = admin.post(IMPORT, { geo_news: news });
  const totals = new Set();
  const total = async () => (await admin.get('/api/collections/geo_news?limit=0')).body.total;
  await expect
    .poll(async () => totals.add(await total()).has(1500), { interval: 1, timeout: 50_000 })
    .toBe(true);
  expect(totals.size).toBeGreaterThan(3);
  expect((await importing).body.added).toBe(1500);
});
