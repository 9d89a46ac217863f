import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { eonet } from './eonet.ts';
import { readFixture } from './fixtures/read-fixture.ts';

const [storm] = JSON.parse(readFixture('eonet.json')).events;
const itemWith = (changes) => eonet.parse(replyOf({ events: [{ ...storm, ...changes }] })).items[0];

it('puts a storm at its latest position, under the name and year that other services use', () => {
  expect(itemWith({})).toMatchObject({
    key: 'storm:example-24',
    aliases: ['eonet:EONET_1'],
    fields: {
      latitude: 15,
      longitude: -61,
      severity: '70 kts',
      level: 'severe',
      ended: false,
      link: 'https://storms.example/1',
    },
  });
});

it.each(['Tropical Depression Nine', 'Tropical Depression Two-E', 'Tropical Cyclone 04B'])(
  'keeps %s under its id',
  (title) => {
    expect(itemWith({ title }).key).toBe('eonet:EONET_1');
  },
);

it('ends a closed event', () => {
  expect(itemWith({ closed: '2025-01-03T00:00:00Z' }).fields.ended).toBe(true);
});

it('centres an area that straddles the antimeridian', () => {
  const coordinates = [
    [
      [179, -16],
      [-177, -16],
      [-177, -18],
      [179, -16],
    ],
  ];
  expect(itemWith({ geometry: [{ coordinates }] }).fields).toMatchObject({ latitude: -17, longitude: -179 });
});

it.each([
  [{ sources: [{ id: 'GDACS' }] }, /repeats GDACS/],
  [{ categories: [{ id: 'seaLakeIce' }] }, /ice/],
  [{ categories: [{ id: 'wildfires' }], title: 'Prescribed Fire North' }, /Planned/],
  [{ geometry: [] }, /position/],
])('skips %j', (changes, reason) => {
  expect(itemWith(changes).problem).toMatch(reason);
});
