import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { usgs } from './usgs.ts';

const [quake] = JSON.parse(readFixture('usgs.json')).features;
const itemsOf = (...features) => usgs.parse(replyOf({ features })).items;
const fieldsWith = (changes) =>
  itemsOf({ ...quake, properties: { ...quake.properties, ...changes } })[0].fields;

it("reads a quake, with other networks' ids as aliases", () => {
  expect(itemsOf(quake)).toEqual([
    {
      key: 'usgs:us1',
      aliases: ['usgs:at9'],
      fields: {
        title: 'M 5.0 - near Maipú, Chile',
        category: 'Geological',
        severity: 'M 5.0',
        event_date: '2025-01-14T18:30:00.000Z',
        location: 'near Maipú, Chile',
        description: 'Earthquake at a depth of 12.0 km. USGS impact alert: green.',
        latitude: -33.25,
        longitude: -70.5,
        source: 'USGS',
        level: 'moderate',
        magnitude: quake.properties.mag,
        ended: false,
        link: 'https://usgs.example/us1',
      },
    },
  ]);
});

it('does without a magnitude, place or title', () => {
  expect(fieldsWith({ mag: null, place: null, title: null })).toMatchObject({
    title: 'Earthquake',
    severity: null,
  });
});

it('files a quarry blast under Explosion', () => {
  expect(fieldsWith({ type: 'quarry blast' }).category).toBe('Explosion');
});

it('marks bad features and keeps the good one', () => {
  expect(itemsOf(null, { ...quake, geometry: null }, quake).map((item) => item.problem)).toEqual([
    'The event has no id.',
    'The event has no valid position.',
    undefined,
  ]);
});

it('takes a quiet hour', () => {
  expect(itemsOf()).toEqual([]);
});
