import { expect, test } from 'vitest';
import { DAY, timestamp } from '#server/platform/time.ts';
import { startPortal } from '#server/testing/portal.ts';
import { addSource, rssOf } from '#server/testing/sources.ts';
import { startUpstream } from '#server/testing/upstream.ts';

const TAPACHULA = { latitude: 14.9, longitude: -92.26 };
const SITES = {
  'Tuxtla depot': { latitude: 16.75, longitude: -93.12 },
  'Cancún office': { latitude: 21.16, longitude: -86.85 },
  'La Paz yard': { latitude: 24.14, longitude: -110.31 },
  'Salina Cruz port': { latitude: 16.18, longitude: -95.2 },
};

const REPLIES = {
  govuk: (note, date) =>
    JSON.stringify({
      links: {
        children: [
          {
            public_updated_at: date,
            details: { change_description: note, country: { name: 'Mexico', slug: 'mexico' } },
          },
        ],
      },
    }),
  'us-state': (description, pubDate) =>
    rssOf({ title: 'Mexico - Level 2: Exercise Increased Caution', description, pubDate }),
  canada: (note, date) =>
    JSON.stringify({
      data: {
        MX: {
          'advisory-state': 1,
          'date-published': { timestamp: Math.floor(Date.parse(date) / 1000) },
          eng: { name: 'Mexico', 'recent-updates': note },
        },
      },
    }),
  australia: (note, date) =>
    JSON.stringify([
      {
        title: 'Mexico',
        field_overall_advice_level: 'Exercise a high degree of caution',
        field_last_update: note,
        changed: date.slice(0, 19).replace('T', ' '),
      },
    ]),
};

/** A trip to Tapachula, four sites and a watch on Mexico. `publish` answers the alerts that the note makes count. */
async function watchingMexico(kind, firstNote = 'Editorial changes.') {
  const [{ admin, db }, upstream] = [await startPortal(), await startUpstream()];
  const days = { from: timestamp(2 * DAY).slice(0, 10), to: timestamp(5 * DAY).slice(0, 10) };
  const legs = [
    { place: 'Monterrey', latitude: 25.67, longitude: -100.31, ...days },
    { place: 'Tapachula', ...TAPACHULA, ...days },
    { place: 'Playa Escondida', latitude: 18.6, longitude: -95.1, ...days },
  ];
  await admin.post('/api/collections/trips', { traveller: 'Ana', legs });
  for (const [name, position] of Object.entries(SITES))
    await admin.post('/api/collections/sites', { name, ...position });
  await admin.post('/api/collections/countries', { country: 'MX' });

  const source = await addSource(admin, kind, `${upstream.url}/advice`);
  const seen = new Set();
  let age = 40;
  async function publish(note, isRedated = true) {
    if (isRedated) age--;
    upstream.serve('/advice', REPLIES[kind](note, `${timestamp(-age * DAY).slice(0, 10)}T12:00:00Z`));
    expect(await source.run()).toMatchObject({ error: null });
    const { items } = (await admin.get('/api/collections/alerts?quiet=false&limit=500')).body;
    const fresh = items.filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    return fresh.sort((one, other) => one.watchName.localeCompare(other.watchName));
  }
  expect(await publish(firstNote)).toEqual([]);
  return {
    db,
    publish,
    woken: async (note) => (await publish(note)).map(({ watchName }) => watchName.split(':')[0]),
  };
}

test('a UK note against a region alerts the trip and the site there, and names the place', async () => {
  const { publish } = await watchingMexico('govuk');
  expect(await publish('FCDO now advises against travel to Chiapas, including Tapachula')).toMatchObject([
    {
      watchCollection: 'trips',
      level: 'severe',
      reason: expect.stringContaining('travel to Chiapas and Tapachula, where Ana is'),
    },
    { reason: 'Travel advice for Mexico warns against travel to Chiapas, where we have Tuxtla depot' },
  ]);
});

test('only a new warning for the place itself wakes anybody', async () => {
  const { woken } = await watchingMexico('govuk');
  const against = 'FCDO now advises against all travel to';
  const notes = {
    'FCDO no longer advises against travel to Chiapas, including Tapachula': [],
    'FCDO continues to advise against all travel to Chiapas': [],
    'New information on protests in Tapachula': [],
    'FCDO no longer advises against all travel to Chiapas, and now advises against all but essential travel to Chiapas':
      [],
    [`${against} Sinaloa due to violence spreading from Chiapas`]: [],
    [`${against} parts of Mexico`]: [],
    [`${against} Baja California`]: [],
    [`${against} the city of Oaxaca`]: [],
    [`${against} Baja California Sur`]: ['La Paz yard'],
    'Travel to Quintana Roo is now advised against, so fly out via Monterrey': ['Cancún office'],
    [`${against} Oaxaca state`]: ['Salina Cruz port'],
    [`${against} Tapachula in Chiapas`]: ['Ana'],
    [`${against} Chiapas, except Tapachula`]: ['Tuxtla depot'],
    [`${against} Playa Escondida`]: ['Ana'],
    [`${against} Cancun, and no longer advises against travel to Chiapas`]: ['Cancún office'],
    [`${'Changes to the pages on visas and health. '.repeat(10)}${against} Quintana Roo.`]: ['Cancún office'],
  };
  for (const [note, expected] of Object.entries(notes)) expect(await woken(note), note).toEqual(expected);
});

test('a warning for a part of a region is a possible match', async () => {
  const { publish } = await watchingMexico('govuk');
  const alerts = await publish(
    'FCDO advises against all travel to areas within 20km of the border in Quintana Roo',
  );
  expect(alerts).toMatchObject([{ watchName: 'Cancún office', confidence: 'possible', level: 'extreme' }]);
});

test.each([
  [
    'us-state',
    (places) => `Do Not Travel To: ${places.map((place) => `${place} state due to crime.`).join(' ')}`,
  ],
  ['canada', (places) => `The Advisories tab was updated - avoid all travel to ${places.join(' and ')}.`],
  ['australia', (places) => `We advise do not travel to ${places.join(' and ')} due to crime.`],
])(
  '%s: a region that is added to the warnings alerts once, though the level is unchanged',
  async (kind, against) => {
    const { woken } = await watchingMexico(kind, against(['Oaxaca']));
    expect(await woken(against(['Oaxaca'])), 're-dated').toEqual([]);
    expect(await woken(against(['Oaxaca', 'Chiapas']))).toEqual(['Ana', 'Tuxtla depot']);
    expect(await woken(against(['Chiapas', 'Oaxaca'])), 'reworded').toEqual([]);
    expect(await woken(against(['Chiapas'])), 'one is lifted').toEqual([]);
    expect(await woken(against(['Chiapas', 'Sinaloa'])), 'another region').toEqual([]);
  },
);

test('warnings that stood before the upgrade wake nobody when they are first read', async () => {
  const note = 'We now advise do not travel to Chiapas.';
  const { db, publish } = await watchingMexico('australia', note);
  await db.updateTable('advice').set({ warnings: null }).execute();
  expect(await publish(note, false)).toEqual([]);
});

test('a change of level for an area alerts the sites in it, and no others', async () => {
  const [{ admin }, upstream] = [await startPortal(), await startUpstream()];
  await admin.post('/api/collections/sites', {
    name: 'Saba clinic',
    latitude: 17.63,
    longitude: -63.24,
    country: 'BQ',
  });
  await admin.post('/api/collections/sites', {
    name: 'Bonaire quay',
    latitude: 12.15,
    longitude: -68.27,
    country: 'BQ',
  });
  const source = await addSource(admin, 'us-state', `${upstream.url}/advice`);
  for (const level of [1, 3]) {
    upstream.serve('/advice', rssOf({ title: `Saba and Sint Eustatius - Level ${level}` }));
    await source.run();
  }
  expect((await admin.get('/api/collections/alerts')).body.items).toMatchObject([
    {
      reason: 'Travel advice was raised for Saba and Sint Eustatius, where we have Saba clinic',
      quiet: null,
    },
  ]);
});
