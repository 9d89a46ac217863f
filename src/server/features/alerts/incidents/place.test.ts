import { describe, expect, test } from 'vitest';
import { THE_PORTAL } from '#server/platform/reader.ts';
import { timestamp } from '#server/platform/time.ts';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { add, changeIncident, incidentsOf, PLANT, quake } from '#server/testing/incidents.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { replaceSet } from '../../collector/index.ts';
import { readableAlerts } from '../readable.ts';
import { incidentsPass } from './place.ts';

const flaw = (number, ransomware = false) => {
  const cve = `CVE-2099-${10000 + number}`;
  const entry = { cve, vendor: 'Corvane', product: 'Gateway', name: 'Corvane Gateway flaw', description: '' };
  return {
    key: cve,
    entry: { ...entry, dateAdded: '2020-01-01', dueDate: '2020-02-01', requiredAction: '', ransomware },
  };
};
const OLD = Array.from({ length: 8 }, (_, number) => flaw(number));
const summary = (incidents) =>
  incidents.map(({ kind, level, alertCount }) => `${kind} ${level} ${alertCount}`);

async function withEverything() {
  const portal = await startPortal();
  const { admin, app } = portal;
  await add(admin, 'sites', PLANT);
  await add(admin, 'products', { id: 'gateway', vendor: 'Corvane', name: 'Gateway' });
  await add(admin, 'suppliers', { name: 'Tarn Freight', domain: 'tarn-logistics.com' });
  await replaceSet(app.platform, { name: 'kev', rows: OLD });
  await replaceSet(app.platform, { name: 'kev', rows: [...OLD, flaw(50, true)] });
  await add(admin, 'cyber_news', {
    title: 'Corvane Gateway attacked through CVE-2099-10050',
    date: timestamp(),
  });
  const claim = (victim, group) => ({ victim, group, date: timestamp() });
  await add(
    admin,
    'ransomlook_news',
    claim('Tarn Freight', 'one'),
    claim('TARN FREIGHT Ltd', 'two'),
    claim('tarn-logistics.com', 'three'),
  );
  await add(
    admin,
    'scraped_events',
    quake('main', 5.6, 12, Date.now()),
    quake('after', 4.2, 12, Date.now(), 5),
  );
  return portal;
}

const EVERYTHING = ['event moderate 2', 'vulnerability extreme 2', 'victim severe 3', 'old entries severe 8'];

test('each event, flaw and victim is one incident, with people first and old entries last', async () => {
  const { admin } = await withEverything();
  const incidents = await incidentsOf(admin);
  expect(summary(incidents)).toEqual(EVERYTHING);
  const [, vulnerability, victim, old] = incidents;
  expect(vulnerability).toMatchObject({
    cve: 'CVE-2099-10050',
    title: 'CVE-2099-10050: Corvane Gateway flaw',
  });
  expect(victim.entities.map(({ value }) => value).sort()).toEqual(['one', 'three', 'two']);
  expect(old).toMatchObject({
    title: 'Corvane Gateway: 8 older exploited vulnerabilities',
    quiet: 'history',
    cve: null,
  });
  expect(old.alerts).toHaveLength(5);
  expect((await admin.get(`/api/incidents/${old.id}`)).body.alerts).toHaveLength(8);
});

test('filters and pages count incidents', async () => {
  const { admin } = await withEverything();
  const kinds = async (query) => {
    const { items, total } = (await admin.get(`/api/incidents?${query}`)).body;
    return [total, ...items.map(({ kind }) => kind)];
  };
  expect(await kinds('limit=2&offset=1')).toEqual([4, 'vulnerability', 'victim']);
  expect(await kinds('quiet=false&limit=0')).toEqual([3]);
  expect(await kinds('quiet=true')).toEqual([1, 'old entries']);
  expect(await kinds('level=severe')).toEqual([2, 'victim', 'old entries']);
  expect(await kinds('level=minor')).toEqual([0]);
  expect(await kinds('watchId=gateway')).toEqual([2, 'vulnerability', 'old entries']);
  expect(await kinds('q=after')).toEqual([1, 'event']);
  expect(await kinds('withdrawn=true')).toEqual([0]);
  expect(await kinds('status=open&countedOrAssigned=true&limit=0')).toEqual([3]);
  await changeIncident(admin, (await incidentsOf(admin))[3], { assignee: 'admin@example.com' });
  expect(await kinds('status=open&countedOrAssigned=true&limit=0')).toEqual([4]);
});

test('an old entry that ransomware takes up leaves the others, though they were dismissed', async () => {
  const { admin, app } = await withEverything();
  await changeIncident(admin, (await incidentsOf(admin))[3], { status: 'dismissed' });
  await replaceSet(app.platform, { name: 'kev', rows: [flaw(0, true), ...OLD.slice(1), flaw(50, true)] });
  expect(summary(await incidentsOf(admin, 'status=dismissed'))).toEqual(['old entries severe 7']);
  expect(await incidentsOf(admin, 'q=CVE-2099-10000')).toMatchObject([
    { cve: 'CVE-2099-10000', acknowledged: null },
  ]);
});

test('a story is one incident for all its watches, stays acknowledged as outlets join, and can be split', async () => {
  const { admin } = await startPortal();
  await add(admin, 'suppliers', { name: 'Tarn Freight' });
  await add(admin, 'keywords', { keyword: 'Zorvex' });
  const report = (id, title) => add(admin, 'cyber_news', { id, title, source: id, date: timestamp() });
  await report('a', 'Zorvex ransomware halts Tarn Freight depots');
  const [first] = await incidentsOf(admin);
  await changeIncident(admin, first, { note: 'Asked them' });
  await report('b', 'Tarn Freight depots halted by Zorvex ransomware');
  const [joined, ...others] = await incidentsOf(admin);
  expect([joined, others]).toMatchObject([
    { id: first.id, kind: 'story', alertCount: 2, acknowledged: { by: 'admin@example.com' } },
    [],
  ]);
  expect(joined.log.filter(({ kind }) => kind === 'note')).toHaveLength(1);

  const [story] = (await admin.get('/api/stories')).body.items;
  await admin.post(`/api/stories/${story.id}/split`, { items: [{ collection: 'cyber_news', id: 'a' }] });
  const items = (await incidentsOf(admin)).map(({ alerts }) => alerts.map(({ itemId }) => itemId).join());
  expect(items.sort()).toEqual(['a,a', 'b,b']);
});

test('the pass gathers the alerts of an earlier version as they would have been', async () => {
  const { admin, db } = await withEverything();
  const before = await incidentsOf(admin);
  await db.deleteFrom('incident_events').execute();
  await db
    .updateTable('alerts')
    .set(({ ref }) => ({ subjectId: ref('id'), incidentId: ref('id'), gravity: 0 }))
    .execute();
  expect(await incidentsOf(admin)).toHaveLength(15);
  for (const { id } of await readableAlerts(db, THE_PORTAL).select('id').orderBy('id').execute())
    await db.transaction().execute((trx) => incidentsPass.rewrite(trx, [id]));
  expect(await incidentsOf(admin)).toEqual(before);
});

describe.skipIf(capturesAreMissing())('real captures', () => {
  test('two sources’ quakes off Chiapas are one incident, above FortiOS’s 16 old entries', async () => {
    const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
    await add(admin, 'sites', { name: 'Tapachula depot', latitude: 14.9, longitude: -92.26, radiusKm: 150 });
    await add(admin, 'products', { vendor: 'Fortinet', name: 'FortiOS' });
    const files = {
      usgs: 'usgs/all_day-2026-07-20.geojson',
      gdacs: 'gdacs/geteventlist-MAP-2026-07-20.json',
      kev: 'kev/kev-2025-08-25.json',
    };
    for (const [kind, file] of Object.entries(files))
      await (await addSource(admin, kind, upstream.serve(`/${kind}`, readCapture(`sources/${file}`)))).run();
    const incidents = await incidentsOf(admin);
    expect(incidents).toMatchObject([
      { title: 'M 7.3 - Earthquake in Mexico', alertCount: 12, people: [{ km: 81 }] },
      { kind: 'old entries', alertCount: 16 },
    ]);
  });
});
