import { expect, test } from 'vitest';
import { startImporting } from '#server/testing/spreadsheets.ts';

const OSLO = 'Oslo,2041-03-01,2041-03-04';
const ROME = 'Rome,2041-03-04,2041-03-08';
const PARIS = 'Paris,2041-03-08,2041-03-10';
const day = (fromToday) => new Date(Date.now() + fromToday * 86_400_000).toISOString().slice(0, 10);

async function start() {
  const portal = await startImporting();
  return {
    ...portal,
    plan: (traveller, legs, query = '') =>
      portal.send(`trips?${query}`, 'Traveller,City,From,To', ...legs.map((leg) => `${traveller},${leg}`)),
    tripsOf: async (name) =>
      (await portal.stored('trips'))
        .filter(({ traveller }) => traveller === name)
        .map(({ legs }) => legs.map(({ place, from, to }) => [place, from, to].join())),
  };
}

test('a mended leg or a moved date leaves one trip, whatever the order of the rows', async () => {
  const { plan, tripsOf } = await start();
  const whole = [OSLO, ROME, PARIS];
  const cases = {
    'unknown city': [[OSLO, 'Rmoe,2041-03-04,2041-03-08', PARIS], whole],
    'wrong city': [[OSLO, 'Milan,2041-03-04,2041-03-08', PARIS], whole],
    'wrong month': [[OSLO, 'Rome,2041-08-04,2041-08-08', PARIS], whole],
    'wrong year': [['Oslo,2042-03-01,2042-03-04', ROME, PARIS], whole],
    'wrong days': [[OSLO, 'Rome,2041-03-14,2041-03-18', PARIS], whole],
    'day and month swapped': [['Oslo,2041-01-03,2041-02-03'], ['Oslo,2041-03-01,2041-03-02']],
    'shorter stay': [whole, [OSLO, 'Rome,2041-03-04,2041-03-05', PARIS]],
    'a day later': [[OSLO], ['Oslo,2041-03-02,2041-03-05']],
    'a week later': [
      [OSLO, ROME],
      ['Oslo,2041-03-08,2041-03-11', 'Rome,2041-03-11,2041-03-15'],
    ],
    'another city': [[OSLO], ['Bergen,2041-03-01,2041-03-04']],
  };
  for (const [name, [wrong, right]] of Object.entries(cases)) {
    await plan(name, wrong);
    expect(await plan(name, right.toReversed()), name).toMatchObject({
      added: 0,
      updated: 1,
      problems: [],
      questions: [],
    });
    expect(await tripsOf(name), name).toEqual([right]);
    expect(await plan(name, right), name).toMatchObject({ added: 0, updated: 0, merged: 0 });
  }
});

test('a joined trip says which part it replaces, and keeps what was typed there', async () => {
  const { admin, plan, stored } = await start();
  await plan('Sam', [OSLO, PARIS]);
  const [, paris] = await stored('trips');
  await admin.patch(`/api/collections/trips/${paris.id}`, { contact: '+33 1' });
  const merging = { updated: 1, merged: 1, warnings: [{ message: expect.stringContaining('"Sam: Paris"') }] };
  expect(await plan('Sam', [OSLO, ROME, PARIS], 'dryRun=1')).toMatchObject(merging);
  expect(await stored('trips')).toHaveLength(2);
  expect(await plan('Sam', [OSLO, ROME, PARIS])).toMatchObject(merging);
  expect(await stored('trips')).toMatchObject([{ contact: '+33 1' }]);
});

test('another visit to a place never replaces the stored one', async () => {
  const { plan, send, tripsOf } = await start();
  const [soon, later] = ['Oslo,2041-03-15,2041-03-18', 'Oslo,2041-09-20,2041-09-22'];
  await plan('Sam', [OSLO]);
  expect(await plan('Sam', [soon, OSLO])).toMatchObject({ added: 1, updated: 0, questions: [] });

  await plan('Kim', [OSLO]);
  expect(await plan('Kim', [later])).toMatchObject({
    added: 1,
    warningCount: 1,
    questions: [{ decision: 'add' }],
  });
  expect(await tripsOf('Kim')).toEqual([[OSLO], [later]]);

  await plan('Lee', [OSLO]);
  expect(await plan('Lee', [soon, 'Oslo,2041-03-22,2041-03-23'])).toMatchObject({
    added: 2,
    questionCount: 2,
  });

  await plan('Ana', [`Oslo,${day(-5)},${day(-3)}`]);
  expect(await plan('Ana', [`Oslo,${day(2)},${day(4)}`])).toMatchObject({ added: 1, updated: 0 });

  const booked = (booking, leg) => send('trips', 'Traveller,Booking,City,From,To', `Bo,${booking},${leg}`);
  await booked('K1', OSLO);
  expect(await booked('K2', soon)).toMatchObject({ added: 1, questions: [] });
  expect(await booked('K1', later)).toMatchObject({ added: 0, updated: 1, questions: [] });
});

test('a visit that may be another is asked about, and both are kept without an answer', async () => {
  const { plan, tripsOf } = await start();
  const cases = {
    'two weeks later': ['2041-05-06,2041-05-08', '2041-05-20,2041-05-22'],
    'a year after a finished one': ['2021-11-10,2021-11-12', '2041-11-10,2041-11-12'],
    'a week after a finished one': ['2021-11-10,2021-11-12', '2021-11-17,2021-11-19'],
    'after one under way': [`${day(-1)},${day(1)}`, `${day(5)},${day(7)}`],
    'from an old list': ['2041-11-10,2041-11-12', '2021-11-10,2021-11-12'],
  };
  for (const [name, days] of Object.entries(cases)) {
    const [first, second] = days.map((each) => [`Vienna,${each}`]);
    await plan(name, first);
    expect(await plan(name, second), name).toMatchObject({
      updated: 0,
      warningCount: 1,
      questions: [{ decision: 'add' }],
    });
    expect((await tripsOf(name)).sort(), name).toEqual([first, second].sort());
  }
});

test('a trip moves further unasked only in a file that is otherwise the one imported before', async () => {
  const { send } = await start();
  const file = (query, ...rows) => send(`trips?${query}`, 'Traveller,City,From,To', ...rows);
  const [kim, lee] = [`Kim,${OSLO}`, `Lee,${ROME}`];
  await file('', kim, lee, 'Sam,Vienna,2041-05-06,2041-05-08', 'Ana,Lisbon,2021-11-10,2021-11-12');
  const [soon, november] = ['Sam,Vienna,2041-05-20,2041-05-22', 'Sam,Vienna,2041-11-18,2041-11-20'];
  const moved = { added: 0, updated: 1, questionCount: 0 };
  const asked = { updated: 0, questionCount: 1 };

  expect(await file('dryRun=1', kim, soon)).toMatchObject(moved);
  expect(await file('dryRun=1', kim, lee, november)).toMatchObject(moved);
  expect(await file('dryRun=1', kim, november)).toMatchObject(asked);
  expect(await file('dryRun=1', kim, soon, `Bo,${PARIS}`)).toMatchObject(asked);
  expect(await file('dryRun=1', kim, lee, 'Ana,Lisbon,2041-11-10,2041-11-12')).toMatchObject(asked);
});

test('a trip that gains a leg leaves another visit to that place, and says so', async () => {
  const { plan, tripsOf } = await start();
  for (const visit of [
    'Rome,2041-03-25,2041-03-27',
    'Rome,2041-04-04,2041-04-08',
    'Rome,2021-03-04,2021-03-08',
  ]) {
    await plan(visit.slice(5, 15), [OSLO, visit]);
    expect(await plan(visit.slice(5, 15), [OSLO, ROME]), visit).toMatchObject({
      updated: 1,
      merged: 0,
      warnings: [{ message: expect.stringContaining('stays as another visit') }],
    });
    expect(await tripsOf(visit.slice(5, 15))).toContainEqual([visit]);
  }
});
