import { describe, expect, test } from 'vitest';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import { kevFile } from '#server/sources/fixtures/reference-files.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { flawsFixedIn, overdueFlaws } from './list.ts';

const FLAWS = '/api/vulnerabilities';
const [OLD, RUNNING, FRESH, LATE] = ['CVE-2099-0001', 'CVE-2099-0002', 'CVE-2099-0003', 'CVE-2099-0004'];
const day = (fromToday) => timestamp(fromToday * DAY).slice(0, 10);

/** `collect` has the portal collect a catalogue. */
async function start(...products) {
  const [portal, upstream] = [await startPortal(), await startUpstream()];
  const { admin } = portal;
  for (const product of products) await admin.post('/api/collections/products', product);
  const source = await addSource(admin, 'kev', upstream.serve('/', ''));
  const list = async (query = '') => (await admin.get(`${FLAWS}?${query}`)).body;
  return {
    ...portal,
    list,
    cves: async (query = '') => (await list(query)).items.map(({ cve }) => cve),
    change: (cve, changes) => admin.patch(`${FLAWS}/${cve}`, changes),
    alertsOn: async (cve) =>
      (await admin.get(`/api/collections/alerts?q=${cve}`)).body.items.toSorted((one, other) =>
        one.watchName.localeCompare(other.watchName),
      ),
    async collect(file) {
      upstream.serve('/', file);
      await source.run();
    },
  };
}

/** Two entries come with the first catalogue, and two later. Two products have all four. */
async function startWithFlaws() {
  const portal = await start(
    { vendor: 'Corvane', name: 'Gateway', owner: 'Net <Net@Example.com>' },
    { vendor: 'Corvane', name: 'Remote access', otherNames: ['Gateway'] },
  );
  const entries = Object.entries({ [OLD]: -400, [RUNNING]: 5, [FRESH]: 20, [LATE]: -3 }).map(
    ([cveID, due]) => ({ cveID, dueDate: day(due) }),
  );
  await portal.collect(kevFile(...entries.slice(0, 2)));
  await portal.collect(kevFile(...entries));
  return { ...portal, entries };
}

test('new entries and those whose time is still running are work, by due date, and old ones are not', async () => {
  const { list, cves, wait } = await startWithFlaws();
  const { items, counts } = await list();
  expect(items).toMatchObject([
    { cve: LATE, overdue: true, state: null, dueDate: day(-3), productCount: 2 },
    { cve: RUNNING, overdue: false },
    { cve: FRESH, overdue: false },
  ]);
  expect(counts).toEqual({ open: 3, overdue: 1, mitigated: 0, closed: 0, old: 1, all: 4 });
  expect((await list('stage=old')).items).toMatchObject([{ cve: OLD, overdue: false }]);

  await wait(10 * DAY);
  expect(await cves('stage=overdue')).toEqual([LATE, RUNNING]);
  expect(await cves('stage=all&limit=2&offset=2')).toEqual([FRESH, OLD]);
});

test('several are read at once by their ids, also one that does not concern us', async () => {
  const { admin, list } = await startWithFlaws();
  const { items } = await list(`stage=all&cve=${FRESH}&cve=${FRESH.toLowerCase()}&cve=CVE-2099-9999`);
  expect(items).toMatchObject([
    { cve: FRESH, stage: 'open', productCount: 2 },
    { cve: 'CVE-2099-9999', stage: null },
  ]);
  expect((await admin.get(`${FLAWS}?cve=gateway`)).status).toBe(400);
});

test('an old entry becomes work when someone takes it on, but not by a note', async () => {
  const { change } = await startWithFlaws();
  const stageAfter = async (changes) => (await change(OLD, changes)).body.stage;
  expect(await stageAfter({ note: 'Which version do we run?', dueDate: day(-400) })).toBe('old');
  expect(await stageAfter({ dueDate: day(7) })).toBe('open');
  expect(await stageAfter({ dueDate: null })).toBe('old');
  expect((await change(OLD, { state: 'affected' })).body).toMatchObject({ stage: 'open', overdue: true });
});

test('an old entry that ransomware takes up is work, but is not overdue until someone takes it on', async () => {
  const { list, change, collect, entries, wait } = await startWithFlaws();
  await wait(1000);
  await collect(kevFile(...entries.map((entry) => ({ ...entry, knownRansomwareCampaignUse: 'Known' }))));
  expect((await list()).items.at(-1)).toMatchObject({ cve: OLD, dueDate: null, overdue: false });
  expect((await list(`q=${FRESH}`)).items).toMatchObject([{ dueDate: day(20) }]);
  expect((await change(OLD, { state: 'affected' })).body).toMatchObject({
    dueDate: day(-400),
    overdue: true,
  });
});

test('a state answers the news of its CVE too, and taking it back opens the incident again', async () => {
  const { admin, change } = await startWithFlaws();
  await admin.post('/api/collections/cyber_news', { title: `Corvane Gateway flaw ${FRESH} is under attack` });
  const openOn = async () => (await admin.get(`/api/incidents?q=${FRESH}`)).body.items;
  const [{ alerts }, ...others] = await openOn();
  expect([new Set(alerts.map(({ collection }) => collection)), others]).toEqual([
    new Set(['kev', 'cyber_news']),
    [],
  ]);
  await change(FRESH, { state: 'not affected' });
  expect((await admin.get(`/api/collections/alerts?q=${FRESH}&status=open`)).body.total).toBe(0);
  expect((await change(FRESH, { state: null })).body).toMatchObject({ stage: 'open', stateSet: null });
  expect(await openOn()).toHaveLength(1);
});

test('a state answers its alerts, is audited, and counts for the period in which it was set', async () => {
  const { admin, db, change, alertsOn, cves, wait } = await startWithFlaws();
  const statuses = async () => (await alertsOn(LATE)).map(({ status }) => status);
  expect((await overdueFlaws(db, THE_PORTAL)).items).toMatchObject([{ cve: LATE }]);

  await change(LATE, { state: 'not affected' });
  expect(await statuses()).toEqual(['dismissed', 'dismissed']);
  const since = timestamp();
  const { body } = await change(LATE, { state: 'mitigated' });
  expect(body).toMatchObject({ stage: 'mitigated', overdue: false, stateSet: { by: ADMIN_EMAIL } });
  expect(await statuses()).toEqual(['confirmed', 'confirmed']);
  expect((await overdueFlaws(db, THE_PORTAL)).total).toBe(0);

  await wait(2 * DAY);
  await change(FRESH, { state: 'patched' });
  await change(LATE, { note: 'The patch comes on Friday.' });
  const fixedIn = async (period) => (await flawsFixedIn(db, THE_PORTAL, period)).items.map(({ cve }) => cve);
  expect(await fixedIn({ since, before: timestamp(-DAY) })).toEqual([LATE]);
  expect(await fixedIn({ since: timestamp(-DAY), before: timestamp(DAY) })).toEqual([FRESH]);
  expect(await cves('stage=closed')).toEqual([FRESH]);
  expect(await cves('stage=all&q=friday')).toEqual([LATE]);
  expect(JSON.stringify((await admin.get('/api/audit')).body)).toContain(
    `“${LATE}”; State: “not affected” → “mitigated”`,
  );
});

test("a dismissed alert stays dismissed, and dismissing all of a flaw's alerts closes it", async () => {
  const { admin, change, alertsOn, cves } = await startWithFlaws();
  const dismiss = ({ id }) => admin.patch(`/api/collections/alerts/${id}`, { status: 'dismissed' });
  await dismiss((await alertsOn(FRESH))[0]);
  await change(FRESH, { state: 'affected' });
  expect((await alertsOn(FRESH)).map(({ status }) => status)).toEqual(['dismissed', 'confirmed']);

  for (const alert of [...(await alertsOn(LATE)), ...(await alertsOn(OLD))]) await dismiss(alert);
  expect([await cves('stage=closed'), await cves('stage=old')]).toEqual([[LATE], [OLD]]);
});

test("it is with its products' owners until it has its own, who is handed its alerts", async () => {
  const { user, change, alertsOn, cves } = await startWithFlaws();
  await user('bo@example.com');
  await change(LATE, { owner: 'Bo@Example.com' });
  expect(await cves('owner=bo@example.com')).toEqual([LATE]);
  expect(await cves('owner=net@example.com')).toEqual([RUNNING, FRESH]);
  expect((await alertsOn(LATE))[0]).toMatchObject({ assignee: 'bo@example.com', handedOverBy: ADMIN_EMAIL });

  expect((await change(LATE, { owner: 'outside@example.org' })).body.owner).toBe('outside@example.org');
  expect((await alertsOn(LATE))[0]).toMatchObject({ assignee: null, status: 'open' });
});

test("the due date follows the catalogue's unless someone has set another", async () => {
  const { list, change, collect, entries } = await startWithFlaws();
  await change(LATE, { dueDate: day(2) });
  await change(FRESH, { state: 'affected', dueDate: day(20) });
  await collect(kevFile(...entries.map((entry) => ({ ...entry, dueDate: day(30) }))));
  const dueOf = async (cve) => (await list(`q=${cve}`)).items[0].dueDate;
  expect([await dueOf(LATE), await dueOf(FRESH)]).toEqual([day(2), day(30)]);
});

test('two people merge by field and clash on one, and bad values are refused by name', async () => {
  const { change } = await startWithFlaws();
  await change(LATE, { state: 'affected', version: 1 });
  expect((await change(LATE, { note: 'Ticket 7', version: 1 })).body).toMatchObject({
    state: 'affected',
    note: 'Ticket 7',
    version: 3,
  });
  const clash = await change(LATE, { state: 'patched', version: 1 });
  expect([clash.status, clash.body.error.current.state]).toEqual([409, 'affected']);

  for (const [field, value] of Object.entries({ state: 'done', owner: 'Bo', dueDate: '2099-02-30' })) {
    const { status, body } = await change(LATE, { [field]: value });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(field)]);
  }
  expect((await change('log4shell', { state: 'patched' })).body.error.message).toContain('not a CVE id');
});

test('a state outlives its product, and a flaw outside the catalogue can be followed', async () => {
  const { admin, change, cves, list } = await startWithFlaws();
  await change(LATE, { state: 'affected' });
  await change('cve-2099-7777', { state: 'affected' });
  const [{ products }] = (await list()).items;
  expect(await cves(`watchId=${products[0].id}`)).toEqual([LATE, RUNNING, FRESH]);
  for (const { id } of products) await admin.delete(`/api/collections/products/${id}`);
  expect(await cves('stage=all')).toEqual([LATE, 'CVE-2099-7777']);
});

test('it names our advisory and shows on the page of its CVE, for those who may know', async () => {
  const { admin, user, withToken, change } = await startWithFlaws();
  const [writer, reader] = [await user(), await user('reader@example.com', 'reader')];
  const { id } = (await admin.get('/api/auth/session')).body.user;
  await admin.post('/api/collections/advisoryArticles', { title: 'Patch it', cves: LATE, readers: [id] });
  expect((await change(LATE, { state: 'affected' })).body.advisory).toMatchObject({ title: 'Patch it' });
  expect((await writer.get(`${FLAWS}/${LATE}`)).body).toMatchObject({ state: 'affected', advisory: null });

  const firstFactFor = async (client) => (await client.get(`/api/entities/cve/${LATE}`)).body.details[0];
  expect((await firstFactFor(writer)).text).toMatch(/^Affected, overdue since .*, with net@example.com$/);
  for (const outsider of [reader, await withToken()]) {
    expect((await firstFactFor(outsider)).label).toBe('Name');
    expect((await outsider.get(FLAWS)).status).toBe(403);
  }
});

describe.skipIf(capturesAreMissing())('on the real catalogue', () => {
  test('the old entries of Windows are no work, and those that come later are', async () => {
    const { list, collect, admin } = await start({ vendor: 'Microsoft', name: 'Windows 11' });
    const [may, august] = ['05-22', '08-25'].map((date) => readCapture(`sources/kev/kev-2025-${date}.json`));
    await collect(may);
    const before = (await list()).counts;
    expect(before).toMatchObject({ open: 0, overdue: 0 });
    expect(before.old).toBeGreaterThan(150);

    await collect(august);
    const raised = (await admin.get('/api/collections/alerts?quiet=false')).body.items;
    const { items } = await list();
    expect(items.length).toBeGreaterThan(0);
    expect(items.map(({ cve }) => cve).sort()).toEqual(raised.map(({ itemId }) => itemId).sort());
    const listedInMay = new Set(JSON.parse(String(may)).vulnerabilities.map(({ cveID }) => cveID));
    expect(items.filter(({ cve, overdue }) => overdue && listedInMay.has(cve))).toEqual([]);
  });
});
