import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { gdacs } from './gdacs.ts';

const itemsOf = (content) => gdacs.parse(replyOf(content)).items;

it.each(['gdacs.xml', 'gdacs.json'])('reads the same event from %s', (name) => {
  expect(itemsOf(readFixture(name))).toEqual([
    {
      key: 'gdacs:FL41',
      fields: {
        title: 'Flood in Portugal',
        category: 'Hydrological',
        severity: 'Orange',
        event_date: '2025-01-14T01:00:00.000Z',
        location: 'Portugal',
        description: 'Orange flood in Portugal.',
        latitude: 40.2,
        longitude: -8.4,
        source: 'GDACS',
        level: 'severe',
        country: 'PT',
        countries: ['PT'],
        ended: false,
        lasting: true,
        link: 'https://gdacs.example/report?id=41',
      },
    },
  ]);
});

it('takes an empty body as an empty page', () => {
  expect(itemsOf('')).toEqual([]);
});

it('files an unknown type of event under Other', () => {
  expect(itemsOf(readFixture('gdacs.xml').replace('>FL<', '>XX<'))[0].fields.category).toBe('Other');
});

it.each(['', '95 10', 'north west', '40.2'])('marks the position "%s"', (point) => {
  const [item] = itemsOf(readFixture('gdacs.xml').replace('40.2 -8.4', point));
  expect(item.problem).toBe('The event has no valid position.');
});

it.each(['40,2 -8,4', '40.2,-8.4', ' 40.2, -8.4 '])('reads the position "%s"', (point) => {
  const [item] = itemsOf(readFixture('gdacs.xml').replace('40.2 -8.4', point));
  expect(item.fields).toMatchObject({ latitude: 40.2, longitude: -8.4 });
});

it('leaves out the blanks in a list of countries', () => {
  const [item] = itemsOf(readFixture('gdacs.json').replaceAll('Portugal"', 'Portugal, , Spain, ,"'));
  expect(item.fields).toMatchObject({ title: 'Flood in Portugal, Spain', location: 'Portugal, Spain' });
});

it('brings a longitude past the antimeridian back round', () => {
  expect(itemsOf(readFixture('gdacs.xml').replace('-8.4', '185'))[0].fields.longitude).toBe(-175);
});
