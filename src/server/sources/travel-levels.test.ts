import { describe, expect, it } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { replyOf } from '#server/testing/replies.ts';
import { australia } from './australia.ts';
import { canada } from './canada.ts';
import { readFixture } from './fixtures/read-fixture.ts';
import { govuk } from './govuk.ts';
import { UnreadableReply } from './source-kind.ts';
import { usState } from './us-state.ts';

const itemsOf = (kind, content) => kind.parse(replyOf(content)).items;
const gist = ({ advice, areaAdvice, problem }) =>
  problem ?? areaAdvice?.area ?? [advice.country, advice.level, advice.regional, advice.updatedAt];

it('reads US advisories, keeping the newer of two for a country', () => {
  expect(itemsOf(usState, readFixture('us-state.xml')).map(gist)).toEqual([
    ['IT', 2, true, '2025-06-10T00:00:00.000Z'],
    ['CW', 3, false, '2025-06-11T00:00:00.000Z'],
    ['HK', 2, false, null],
    '"Atlantis" is not a known country.',
    '"Worldwide Caution" states no advice level.',
  ]);
});

it("reads the State Department's JSON", () => {
  const records = [
    { Title: 'Timor-Leste - Level 2: Exercise Increased Caution', Updated: '2025-06-10T20:00:00-04:00' },
  ];
  expect(itemsOf(usState, records).map(gist)).toEqual([['TL', 2, false, '2025-06-11T00:00:00.000Z']]);
});

it('reads Canadian advice in Ottawa time, and keeps territories apart from their countries', () => {
  const items = itemsOf(canada, readFixture('canada.json'));
  expect(items.map(gist)).toEqual([
    ['PT', 1, true, '2025-06-15T15:06:40.000Z'],
    'Azores',
    'Canary Islands',
    ['RE', 2, false, '2025-07-01T13:30:00.000Z'],
    '"Peru" states no advice level.',
  ]);
  expect(items[3].fields).toMatchObject({
    title: 'Réunion: Canadian advice is Exercise a high degree of caution',
    link: 'https://travel.gc.ca/destinations/reunion',
    country: 'RE',
  });
});

it('reads Australian advice in Sydney time, summer and winter', () => {
  const items = itemsOf(australia, readFixture('australia.json'));
  expect(items.map(gist)).toEqual([
    ['CI', 2, true, '2025-01-07T03:00:00.000Z'],
    ['FJ', 4, false, '2025-07-01T04:00:00.000Z'],
    '"No travel advice" states no advice level.',
  ]);
  expect(items[0].fields.title).toMatch(/^Côte d'Ivoire /);
});

it.each([
  ['rss.xml', usState],
  ['usgs.json', canada],
  ['ransomlook.json', australia],
])('refuses %s, which is another format', (name, kind) => {
  expect(() => itemsOf(kind, readFixture(name))).toThrow(UnreadableReply);
});

describe.skipIf(capturesAreMissing())('real captures', () => {
  it.each([
    ['us-state/TAsTWs-2021-03-01.xml', usState, 208, ['"Worldwide Caution" states no advice level.']],
    ['canada/index-alpha-eng-2014-10.json', canada, 227, []],
    [
      'australia/destinations-export-2026-04-10.json',
      australia,
      179,
      ['"No travel advice" states no advice level.'],
    ],
    ['govuk/example-full-country.json', govuk, 1, []],
    ['govuk/example-full-country-without-summary.json', govuk, 1, []],
    ['govuk/example-alt-country.json', govuk, 1, []],
    ['govuk/example-no-parts.json', govuk, 1, []],
  ])('%s', (path, kind, countries, problems) => {
    const items = itemsOf(kind, readCapture(`sources/${path}`));
    expect(items.flatMap(({ problem }) => problem ?? [])).toEqual(problems);
    expect(new Set(items.flatMap(({ advice }) => advice?.country ?? [])).size).toBe(countries);
    expect(
      items.filter(({ fields }) => !fields.date || !fields.link || /&[#\w*]/.test(fields.title)),
    ).toEqual([]);
  });
});
