import { expect, test } from 'vitest';
import { DAY } from '#server/platform/time.ts';
import { stayIn, withAdvice } from '#server/testing/trips.ts';
import { readableAlerts } from './readable.ts';
import { endFinishedVisits } from './trip-advice.ts';

const TRIPS = '/api/collections/trips';

async function start() {
  const portal = await withAdvice();
  const { admin, db } = portal;
  return {
    ...portal,
    add: async (...legs) => (await admin.post(TRIPS, { traveller: 'Auditor', legs })).body.id,
    counted: async () => (await admin.get('/api/collections/alerts?quiet=false')).body.items,
    /** The levels of the alerts that have been raised since the last call. */
    async raised() {
      const waiting = readableAlerts(db, { ceiling: 'RED' }).where('unannouncedAt', 'is not', null);
      const rows = await waiting.select('level').orderBy('level').execute();
      await db.updateTable('alerts').set({ unannouncedAt: null }).execute();
      return rows.map(({ level }) => level);
    },
  };
}

test('a new trip raises one alert for each country at level 3 or 4, before the reply', async () => {
  const { admin, advise, add, counted, raised } = await start();
  await advise({ Nigeria: 3, Mali: 4, Italy: 2 });
  await add(stayIn('Rome'), stayIn('Lagos', -30));
  expect(await counted(), 'level 2, and a visit that is over').toEqual([]);

  await add(stayIn('Lagos'), stayIn('Bamako', 33), stayIn('Lagos', 36));
  expect(await counted()).toMatchObject([
    { level: 'extreme', title: 'Mali: a trip to a country at level 4 (do not travel)' },
    {
      level: 'severe',
      reason: expect.stringMatching(/^Lagos, where Auditor is from .*; Lagos, where .*US advice: Level 3/),
    },
  ]);
  expect(await raised()).toEqual(['extreme', 'severe']);
  expect((await admin.get('/api/incidents?quiet=false')).body.items).toMatchObject([
    { kind: 'advice', people: [{ name: 'Auditor', leg: { place: 'Bamako' }, presence: 'coming' }] },
    { kind: 'advice', people: [{ leg: { place: 'Lagos' } }] },
  ]);
});

test('a change to the trip raises an alert only for a country that is new to it', async () => {
  const { admin, advise, add, counted, raised } = await start();
  await advise({ Nigeria: 3, Mali: 4 });
  const id = await add(stayIn('Lagos'));
  const [alert] = await counted();
  await raised();
  await admin.patch(`/api/collections/alerts/${alert.id}`, { status: 'confirmed', note: 'Approved' });

  await admin.patch(`${TRIPS}/${id}`, { contact: 'auditor@example.com', legs: [stayIn('Lagos', 40)] });
  await advise({ Nigeria: 3, Mali: 4 });
  const [moved] = await counted();
  expect(moved).toMatchObject({ id: alert.id, status: 'confirmed', withdrawal: null });
  expect(moved.reason).not.toBe(alert.reason);
  expect(await raised()).toEqual([]);

  await admin.patch(`${TRIPS}/${id}`, { legs: [stayIn('Bamako')] });
  expect(await raised()).toEqual(['extreme']);
  expect((await admin.get(`/api/collections/alerts/${alert.id}`)).body.withdrawal.reason).toMatch(
    /watch has changed/,
  );
  await admin.delete(`${TRIPS}/${id}`);
  expect(await counted()).toEqual([]);
});

test('an imported trip raises it, and importing the file again does not', async () => {
  const { admin, advise, raised } = await start();
  await advise({ Nigeria: 3 });
  const { from, to } = stayIn('Lagos');
  const sheet = `Traveller,City,Country,From,To\nAuditor,Lagos,Nigeria,${from},${to}\nBuyer,Rome,Italy,${from},${to}`;
  for (const expected of [['severe'], []]) {
    expect((await admin.post('/api/import/trips', sheet)).status).toBe(200);
    expect(await raised()).toEqual(expected);
  }
});

test('a trip that came before any advice gets its alert with the first, and loses it when that is eased', async () => {
  const { advise, add, counted, raised } = await start();
  await add(stayIn('Bamako'));
  await advise({ Mali: 4 });
  expect(await raised()).toEqual(['extreme']);
  const ofLevel = async () => (await counted()).filter(({ title }) => title.includes('a trip to'));
  await advise({ Mali: 3 });
  expect(await ofLevel()).toMatchObject([{ level: 'severe' }]);
  await advise({ Mali: 2 });
  expect(await ofLevel()).toEqual([]);
  expect(await raised(), 'the two easings').toEqual(['minor', 'minor']);
});

test('a rise of the advice is told once, and a later trip is told of it too', async () => {
  const { admin, advise, add, raised } = await start();
  await advise({ Nigeria: 2 });
  const id = await add(stayIn('Lagos'));
  await advise({ Nigeria: 3 });
  await admin.patch(`${TRIPS}/${id}`, { contact: 'auditor@example.com' });
  expect(await raised()).toEqual(['severe']);
  await add(stayIn('Lagos', 90));
  expect(await raised()).toEqual(['severe']);
  await advise({ Nigeria: 4 });
  expect(await raised(), 'once for each trip').toEqual(['extreme', 'extreme']);
});

test('the alert of a visit that is over goes quiet, and is raised again only by another visit', async () => {
  const { admin, db, advise, add, counted, raised, wait } = await start();
  await advise({ Nigeria: 3, Mali: 4 });
  const id = await add(stayIn('Bamako', 0), stayIn('Lagos', 10));
  await raised();
  await wait(4 * DAY);
  await endFinishedVisits(db);
  expect(await counted()).toMatchObject([{ level: 'severe' }]);
  expect((await admin.get('/api/collections/alerts?quiet=true')).body.items).toMatchObject([
    { level: 'extreme', quiet: 'ended', withdrawal: null },
  ]);
  expect(await raised()).toEqual([]);

  await admin.patch(`${TRIPS}/${id}`, { legs: [stayIn('Bamako'), stayIn('Lagos', -30)] });
  await advise({ Nigeria: 4, Mali: 4 });
  expect(await counted()).toMatchObject([{ title: expect.stringMatching(/^Mali/) }]);
  expect(await raised()).toEqual(['extreme']);
});
