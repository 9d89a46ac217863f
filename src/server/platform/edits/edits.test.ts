import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';

const SITES = '/api/collections/sites';
const SITE = { name: 'Hamburg plant', latitude: 53.55, longitude: 9.99 };
const REPORTS = '/api/events/reports';
const REPORT = {
  title: 'Road closed',
  category: 'Other',
  level: 'minor',
  event_date: '2025-06-01T23:30:15+02:00',
  latitude: 48.85,
  longitude: 2.35,
};

/** `one` and `other` each name a field, and two new values for it. `entry` is the audit entry of the first. */
const KINDS = {
  site: {
    add: [SITES, SITE],
    one: ['radiusKm', 80, 90],
    other: ['people', '380 staff'],
    entry: 'Changed a site: “Hamburg plant”; Radius (km): 100 → 80',
  },
  supplier: {
    add: ['/api/collections/suppliers', { name: 'Acme' }],
    one: ['domain', 'acme.example.com', 'acme.example.org'],
    other: ['otherNames', ['Acme Tools']],
    entry: 'Changed a supplier: “Acme”; Domain: none → “acme.example.com”',
  },
  'staff report': {
    add: [REPORTS, REPORT],
    list: '/api/collections/scraped_events',
    one: ['title', 'Bridge closed', 'Tunnel closed'],
    other: ['description', 'Until noon'],
    entry: 'Changed a staff report: “Bridge closed”; Title: “Road closed” → “Bridge closed”',
  },
  source: {
    add: ['/api/sources', { name: 'Wire', kind: 'rss', url: null, collection: 'geo_news' }],
    one: ['url', 'http://127.0.0.1:9/feed?key=secret', 'http://127.0.0.1:9/other'],
    other: ['intervalMinutes', 77],
    entry: 'Changed a source: “Wire”; Address: none → 127.0.0.1:9',
  },
  channel: {
    add: ['/api/channels', { name: 'Desk', kind: 'slack', url: 'http://127.0.0.1:9/secret' }],
    one: ['ceiling', 'RED', 'AMBER'],
    other: ['name', 'Night desk'],
    entry: 'Changed a channel: “Desk”; TLP ceiling: “GREEN” → “RED”',
  },
  settings: {
    path: '/api/settings',
    one: ['trashDays', 3, 4],
    other: ['cveUrl', 'http://127.0.0.1:9/{id}'],
    entry: 'Changed settings: Days in the trash: 0 → 3',
  },
  retention: {
    path: '/api/settings/retention?withVersion=1',
    method: 'PUT',
    one: ['scraped_events', 60, 90],
    other: ['geo_news', 10],
    entry: 'Changed the days that feeds are kept: Map events: 30 → 60',
  },
  model: {
    path: '/api/settings/model',
    method: 'PUT',
    one: ['ceiling', 'RED', 'AMBER'],
    other: ['model', 'small'],
    entry: "Changed Ask's model: TLP ceiling: “GREEN” → “RED”",
  },
};

async function opened({ add, list = add?.[0], path, method = 'PATCH' }) {
  const portal = await startPortal();
  const { admin } = portal;
  const id = add && (await admin.post(...add)).body.id;
  const read = async () => {
    const { body } = await admin.get(list ?? path);
    return id ? body.items.find((item) => item.id === id) : body;
  };
  const first = await read();
  // A PUT sends every field, as it was when the form was opened.
  const save = (changes) =>
    admin.send(method, path ?? `${add[0]}/${id}`, { ...(method === 'PUT' && first), version: 1, ...changes });
  return { ...portal, first, read, save };
}

describe.each(Object.entries(KINDS))('%s', (_, kind) => {
  const [field, mine, theirs] = kind.one;
  const [otherField, otherValue] = kind.other;

  test('two saves of different fields at once are both kept', async () => {
    const { first, read, save } = await opened(kind);
    await Promise.all([
      save({ [field]: mine, [otherField]: first[otherField] }),
      save({ [otherField]: otherValue, [field]: first[field] }),
    ]);
    expect(await read()).toMatchObject({ [field]: mine, [otherField]: otherValue, version: 3 });
  });

  test('a clash saves nothing and shows the other value, and a repeat is no clash', async () => {
    const { read, save } = await opened(kind);
    await save({ [field]: theirs });
    const saved = await read();

    const clash = await save({ [field]: mine, [otherField]: otherValue });
    expect(clash.status).toBe(409);
    expect(clash.body.error).toMatchObject({ fields: [field], current: { [field]: theirs, version: 2 } });
    expect((await save({ [field]: theirs })).status).toBe(200);
    expect(await read()).toEqual(saved);

    await save({ [field]: mine, version: undefined });
    expect(await read()).toMatchObject({ [field]: mine, version: 3 });
  });

  test('a change is audited in words, and is not stored if its entry cannot be', async () => {
    const { admin, db, read, save } = await opened(kind);
    await save({ [field]: mine });
    const [{ action, target }] = (await admin.get('/api/audit?limit=1')).body.items;
    expect(`${action}: ${target}`).toBe(kind.entry);

    const saved = await read();
    await sql`alter table audit rename to audit_away`.execute(db);
    expect((await save({ [otherField]: otherValue, version: undefined })).status).toBe(500);
    expect(await read()).toEqual(saved);
  });

  test.runIf(kind.add)('adding it twice with one key adds one', async () => {
    const { admin } = await startPortal();
    const post = () => admin.send('POST', ...kind.add, { 'idempotency-key': 'once' });
    const answers = await Promise.all([post(), post()]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 201]);
    expect(answers[0].body).toEqual(answers[1].body);
    expect((await admin.get('/api/audit?q=Added')).body.total).toBe(1);
  });
});

test.each(['site', 'staff report'])(
  "a %s never gets one person's latitude with another's longitude",
  async (kind) => {
    const { first, read, save } = await opened(KINDS[kind]);
    await save({ latitude: 40 });
    expect((await save({ longitude: 20 })).body.error).toMatchObject({ fields: ['longitude'] });
    expect((await save({ latitude: 40 })).status).toBe(200);
    expect((await save({ latitude: first.latitude, longitude: first.longitude })).status).toBe(200);
    expect(await read()).toMatchObject({ latitude: 40, longitude: first.longitude });
  },
);

test.each(['site', 'staff report', 'source', 'channel'])(
  'a %s that is read during a save has the version of its values',
  async (kind) => {
    const { read, save } = await opened(KINDS[kind]);
    const field = kind === 'staff report' ? 'title' : 'name';
    const saveAs = (version) => save({ [field]: `Version ${version}`, version: undefined });
    await saveAs(2);
    const last = 15;
    async function keepSaving() {
      for (let version = 3; version <= last; version++) await saveAs(version);
    }
    async function keepReading() {
      for (let seen = await read(); seen.version < last; seen = await read()) {
        expect(seen[field]).toBe(`Version ${seen.version}`);
      }
    }
    await Promise.all([keepSaving(), keepReading(), keepReading(), keepReading()]);
  },
);

test("a model's key never goes to an address that a colleague set meanwhile", async () => {
  const { read, save } = await opened(KINDS.model);
  await save({ url: 'http://127.0.0.1:9/v1' });
  expect((await save({ key: 'for-the-first-host' })).body.error).toMatchObject({ fields: ['key'] });
  expect(await read()).toMatchObject({ hasKey: false });
});

test('a whole report that is sent back with a stale version undoes nothing', async () => {
  const { admin, user } = await startPortal();
  const { id } = (await admin.post(REPORTS, REPORT)).body;
  await admin.patch(`/api/collections/scraped_events/${id}`, { title: 'Bridge closed' });
  const { body } = await (await user()).send('PUT', `${REPORTS}/${id}`, {
    ...REPORT,
    level: 'severe',
    version: 1,
  });
  expect(body).toMatchObject({ title: 'Bridge closed', level: 'severe', severity: 'Severe', version: 3 });
});

test('an import counts as a change, and a value clashes with no other way of writing it', async () => {
  const { admin } = await startPortal();
  const { id } = (await admin.post(SITES, SITE)).body;
  await admin.post('/api/import/sites', 'Name,Latitude,Longitude,Radius\nHamburg plant,53.55,9.99,25');
  expect((await admin.patch(`${SITES}/${id}`, { radiusKm: 30, version: 1 })).status).toBe(409);

  const change = () => admin.patch(`${SITES}/${id}`, { country: 'Denmark', version: 1 });
  await change();
  expect((await change()).body).toMatchObject({ country: 'DK', radiusKm: 25, version: 3 });
});

test('a secret clashes without being shown or kept', async () => {
  const { db, save } = await opened(KINDS.channel);
  await save({ url: 'http://127.0.0.1:9/second-secret' });
  const { body } = await save({ url: 'http://127.0.0.1:9/third-secret' });
  expect(body.error.fields).toEqual(['url']);
  expect(JSON.stringify([body, await db.selectFrom('edits').selectAll().execute()])).not.toContain('secret');
});

test('settings with one refused value store none', async () => {
  const { first, read, save } = await opened(KINDS.settings);
  const { body } = await save({ trashDays: 5, cveUrl: 'http://127.0.0.1:9/{id}', tiles: 'esri' });
  expect(body.error.problems).toMatchObject([{ field: 'tiles' }]);
  expect(await read()).toEqual(first);
});

test("a script's own `version` on a watch stays its own", async () => {
  const { admin } = await startPortal();
  const products = '/api/collections/products';
  const { id } = (await admin.post(products, { name: 'Windows', version: 10 })).body;
  await admin.patch(`${products}/${id}`, { version: 11 });
  expect((await admin.get(products)).body.items).toMatchObject([{ name: 'Windows', version: 11 }]);
});

test('a deleted watch takes its earlier values along', async () => {
  const { admin, db, first, save } = await opened(KINDS.site);
  await save({ people: 'A guard' });
  await admin.delete(`${SITES}/${first.id}`);
  expect(await db.selectFrom('edits').selectAll().execute()).toEqual([]);
});

test("the entry for a long trip's change shows the leg that changed", async () => {
  const { admin } = await startPortal();
  const trips = '/api/collections/trips';
  const legs = [10, 11, 12, 13, 14, 15, 16, 17, 18, 19].map((day) => ({
    place: `Stop ${day}`,
    from: `2030-01-${day}`,
    to: `2030-01-${day}`,
    latitude: 50,
    longitude: 10,
  }));
  const { id } = (await admin.post(trips, { traveller: 'Ann Example', legs })).body;
  await admin.patch(`${trips}/${id}`, { legs: legs.with(9, { ...legs[9], to: '2030-01-25' }) });
  const [{ target }] = (await admin.get('/api/audit?limit=1')).body.items;
  expect(target).toMatch(
    /; Legs that differ: Stop 19 2030-01-19 to 2030-01-19 [^→]* → Stop 19 2030-01-19 to 2030-01-25 \(100 km around 50, 10\)$/,
  );
});

test('purging an article that a colleague has restored does not say that it is gone', async () => {
  const { admin } = await startPortal();
  const { id } = (await admin.post('/api/collections/advisoryArticles', { title: 'Gateway' })).body;
  const { status, body } = await admin.delete(`/api/trash/advisoryArticles/${id}`);
  expect([status, body.error.message]).toEqual([404, expect.stringContaining('is not in the trash')]);
});
