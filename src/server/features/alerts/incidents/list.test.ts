import { expect, test } from 'vitest';
import { DAY, HOUR, timestamp } from '#server/platform/time.ts';
import { add, incidentsOf, north, PLANT, quake } from '#server/testing/incidents.ts';
import { startPortal } from '#server/testing/portal.ts';

test('a severe event where people are comes before a graver one where a traveller is still to arrive', async () => {
  const { admin } = await startPortal();
  const places = {
    Manisa: { latitude: 38.6, longitude: 27.4 },
    Sendai: { latitude: 38.3, longitude: 140.9 },
    Arequipa: { latitude: -16.4, longitude: -71.5 },
  };
  const leg = (place, first, last) => ({
    place,
    ...places[place],
    from: timestamp(first * DAY).slice(0, 10),
    to: timestamp(last * DAY).slice(0, 10),
  });
  await admin.post('/api/collections/sites', { name: 'Example plant', ...places.Manisa });
  await admin.post('/api/collections/trips', {
    traveller: 'Auditor',
    legs: [leg('Arequipa', -2, 2), leg('Sendai', 5, 7)],
  });
  for (const [title, severity] of [
    ['Manisa', 'Orange'],
    ['Arequipa', 'Red'],
    ['Sendai', 'Red'],
  ])
    await admin.post('/api/collections/scraped_events', {
      title,
      severity,
      category: 'Weather',
      ...places[title],
    });

  const { items } = (await admin.get('/api/incidents')).body;
  expect(items.map(({ title, level }) => `${title}: ${level}`)).toEqual([
    'Arequipa: extreme',
    'Manisa: severe',
    'Sendai: extreme',
  ]);
});

test('an incident has the highest level of its alerts, also when a lesser one leads it', async () => {
  const { admin } = await startPortal();
  const [from, to] = [5, 7].map((days) => timestamp(days * DAY).slice(0, 10));
  await add(admin, 'sites', { ...PLANT, radiusKm: 30 });
  await add(admin, 'trips', {
    traveller: 'Auditor',
    legs: [{ place: 'North', ...north(70), radiusKm: 30, from, to }],
  });
  const start = Date.now() - HOUR;
  await add(admin, 'scraped_events', quake('main', 7.4, 60, start), quake('after', 6.1, 10, start, 9));

  expect(await incidentsOf(admin, 'level=extreme')).toMatchObject([
    { level: 'extreme', reason: expect.stringMatching(/^M 6.1 .* from Plant/) },
  ]);
  expect(await incidentsOf(admin, 'level=severe')).toEqual([]);
});

test('of those who are equally near, the most people come first', async () => {
  const { admin } = await startPortal();
  await add(admin, 'sites', PLANT, { ...PLANT, id: 'annex', name: 'Annex', people: '4 people' });
  await add(admin, 'scraped_events', quake('main', 6.7, 12, Date.now() - HOUR));
  expect((await incidentsOf(admin))[0].people.map(({ name }) => name)).toEqual(['Plant', 'Annex']);
});

test('a distance is from the shock that was gravest for that site, and says so if that is not the main one', async () => {
  const { admin } = await startPortal();
  const start = Date.now() - HOUR;
  await add(admin, 'sites', PLANT);
  await add(admin, 'scraped_events', {
    ...quake('main', 7.3, 80, start),
    title: 'Earthquake',
    level: 'moderate',
  });
  await add(admin, 'scraped_events', { ...quake('small', 5.1, 5, start, 5), title: 'Earthquake' });
  const [before] = await incidentsOf(admin);
  expect(before.people.map(({ km, otherShock }) => [km, otherShock])).toEqual([[80, undefined]]);
  expect(before.shocks.map(({ title }) => title)).toEqual(['M 7.3 - Earthquake', 'M 5.1 - Earthquake']);

  await add(admin, 'scraped_events', quake('after', 6.7, 12, start, 9));
  expect(await incidentsOf(admin)).toMatchObject([
    { title: 'M 7.3 - Earthquake', people: [{ km: 12, otherShock: 6.7 }] },
  ]);
});
