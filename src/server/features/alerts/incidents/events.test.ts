import { expect, test } from 'vitest';
import { DAY, HOUR } from '#server/platform/time.ts';
import { add, changeIncident, incidentsOf, north, PLANT, quake } from '#server/testing/incidents.ts';
import { startPortal } from '#server/testing/portal.ts';

const start = Date.now() - HOUR;
const day = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
const roles = ({ shocks }) => shocks.map(({ itemId, role }) => `${role} ${itemId}`);

async function withPlant() {
  const portal = await startPortal();
  await add(portal.admin, 'sites', PLANT);
  return { ...portal, report: (...events) => add(portal.admin, 'scraped_events', ...events) };
}

const SEQUENCE = [
  quake('before', 5.1, 14, start, -20),
  quake('main', 6.7, 12, start),
  { ...quake('second source', 6.6, 20, start, 0.2), source: 'Example Disaster Desk' },
  quake('after', 5.4, 30, start, 0.5),
  quake('small', 4.2, 5, start, 30),
];

test.each([
  ['in order', SEQUENCE],
  ['backwards', SEQUENCE.toReversed()],
])('a sequence that arrives %s is one incident under its main shock', async (_, events) => {
  const { admin, report } = await withPlant();
  await report(...events);
  const incidents = await incidentsOf(admin);
  expect(incidents).toMatchObject([
    {
      kind: 'event',
      what: 'earthquake',
      title: 'M 6.7 - main',
      level: 'severe',
      alertCount: 5,
      endangersPeople: true,
    },
  ]);
  expect(roles(incidents[0])).toEqual([
    'main main',
    'foreshock before',
    'same second source',
    'aftershock after',
    'aftershock small',
  ]);
  expect((await admin.get('/api/collections/alerts')).body.total).toBe(5);
});

test.each([
  ['is too far away', quake('other', 5.2, -90, start, 10)],
  ['comes three weeks later', quake('other', 5.2, 12, start + 21 * DAY)],
  ['is a flood', { id: 'other', title: 'Flood', category: 'Hydrological', level: 'severe', ...north(12) }],
])('an event that %s is an incident of its own', async (_, other) => {
  const { admin, report } = await withPlant();
  await report(quake('main', 6.7, 12, start), other);
  expect((await incidentsOf(admin)).map(roles).sort()).toEqual([['main main'], ['main other']]);
});

test('an incident that is gathered under a greater shock keeps its log, and its id leads there', async () => {
  const { admin, report } = await withPlant();
  await report(quake('first', 5.5, 10, start));
  const [first] = await incidentsOf(admin);
  await changeIncident(admin, first, { note: 'No damage' });
  await report(quake('main', 6.7, 12, start, 30));
  const [main] = await incidentsOf(admin);
  expect(main).toMatchObject({ title: 'M 6.7 - main', acknowledged: null });
  expect(main.id).not.toBe(first.id);
  expect(main.log.map(({ text }) => text)).toEqual([
    'Reported: M 5.5 - first',
    'Acknowledged',
    'No damage',
    'Reported: M 6.7 - main',
  ]);
  for (const id of [first.id, first.alerts[0].id, main.id])
    expect((await admin.get(`/api/incidents/${id}`)).body).toEqual(main);
  expect((await admin.get('/api/incidents/nothing')).status).toBe(404);
});

test('a quake whose position is corrected leaves the incident, and a deleted main shock no longer names it', async () => {
  const { admin, report } = await withPlant();
  await report(quake('main', 6.7, 12, start), quake('a', 5.4, 14, start, 5), quake('b', 5.2, 15, start, 9));
  await admin.patch('/api/collections/scraped_events/b', north(-95));
  await admin.delete('/api/collections/scraped_events/main');
  expect((await incidentsOf(admin)).map(({ title, level }) => `${title} ${level}`).sort()).toEqual([
    'M 5.2 - b moderate',
    'M 5.4 - a moderate',
  ]);
});

test('a minor aftershock leaves a closed incident closed, and one that counts opens it', async () => {
  const { admin, report } = await withPlant();
  await report(quake('main', 6.7, 12, start));
  await changeIncident(admin, (await incidentsOf(admin))[0], { status: 'confirmed' });
  await report(quake('small', 4.1, 10, start, 5));
  expect(await incidentsOf(admin)).toEqual([]);
  expect(await incidentsOf(admin, 'status=confirmed')).toHaveLength(1);
  await report(quake('larger', 5.6, 10, start, 9));
  expect(await incidentsOf(admin)).toMatchObject([
    { title: 'M 6.7 - main', status: 'open', acknowledged: null },
  ]);
  expect(await incidentsOf(admin, 'status=confirmed')).toEqual([]);
});

test('of the travellers who have left, those who were there when it happened come first', async () => {
  const { admin, report } = await withPlant();
  const legs = (km, from, to) => [{ place: 'Town', ...north(km), from: day(from), to: day(to) }];
  await add(
    admin,
    'trips',
    { traveller: 'After', legs: legs(12, -4, -3) },
    { traveller: 'During', legs: legs(50, -9, -3) },
  );
  await report(quake('main', 6.7, 12, start - 7 * DAY));
  const [{ people }] = await incidentsOf(admin);
  expect(people.map(({ name, presence, cameLater }) => [name, presence, cameLater])).toEqual([
    ['Plant', 'there', undefined],
    ['During', 'left', undefined],
    ['After', 'left', true],
  ]);
});

test('people who are there come first, each by distance, with headcounts and numbers', async () => {
  const { admin, report } = await withPlant();
  const leg = (place, km, from, to) => ({ place, ...north(km), from: day(from), to: day(to) });
  await add(admin, 'sites', {
    name: 'Depot',
    ...north(70),
    extra: { Headcount: 12, Phone: '020 7946 0001' },
  });
  await add(
    admin,
    'trips',
    { traveller: 'Later', legs: [leg('Epicentre', 12, 5, 8)] },
    { traveller: 'Gone', legs: [leg('Epicentre', 12, -9, -3)] },
    { traveller: 'Now', contact: '+44 7700 900123', legs: [leg('Next', 13, 4, 6), leg('Town', 50, -7, 2)] },
  );
  await report(quake('main', 6.7, 12, start - 4 * DAY));
  const [{ people }] = await incidentsOf(admin);
  expect(
    people.map(({ name, presence, km, headcount, leg }) => [name, presence, km, headcount, leg?.place]),
  ).toEqual([
    ['Plant', 'there', 12, 380, undefined],
    ['Now', 'there', 38, null, 'Town'],
    ['Depot', 'there', 58, 12, undefined],
    ['Gone', 'left', 0, null, 'Epicentre'],
    ['Later', 'coming', 0, null, 'Epicentre'],
  ]);
  expect(people.flatMap(({ phones }) => phones)).toEqual([
    { label: '', number: '+44 7700 900123', dial: '+447700900123' },
    { label: 'Phone', number: '020 7946 0001', dial: '02079460001' },
  ]);
});

test('nothing is kept of an event once its alerts are gone', async () => {
  const { admin, report, db } = await withPlant();
  await report(quake('small', 4.1, 12, start));
  expect(await db.selectFrom('incident_events').selectAll().execute()).toHaveLength(1);
  await admin.delete('/api/collections/sites/plant');
  expect(await db.selectFrom('incident_events').selectAll().execute()).toEqual([]);
});
