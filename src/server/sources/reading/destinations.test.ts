import { describe, expect, it } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { replyOf } from '#server/testing/replies.ts';
import { rssOf } from '#server/testing/sources.ts';
import { usState } from '../us-state.ts';
import { findDestination } from './destinations.ts';

const usAdvice = (...titles) =>
  usState.parse(replyOf(rssOf(...titles.map((title) => ({ title: title.replaceAll('&', '&amp;') }))))).items;

it.each([
  ['Saba and Sint Eustatius', 'BQ'],
  ['Bonaire & Saba', 'BQ'],
  ['Azores and Madeira', 'PT'],
  ['Ceuta, Melilla and the Canary Islands', 'ES'],
])('US advice for %s is for an area of %s', (area, country) => {
  expect(usAdvice(`${area} - Level 1: Exercise Normal Precautions`)).toMatchObject([
    { areaAdvice: { country, area } },
  ]);
});

it.each([
  ['Bonaire, Sint Eustatius, and Saba', 'BQ'],
  ['Trinidad & Tobago', 'TT'],
  ['Saint-Pierre-et-Miquelon', 'PM'],
  ['Tanzania, United Republic of', 'TZ'],
])('%s is the whole of %s', (name, country) => {
  expect(findDestination(name)).toEqual({ country, area: '' });
});

describe.skipIf(capturesAreMissing())('every destination in the lists of August 2026 is known', () => {
  const listed = (path) => JSON.parse(readCapture(`sources/${path}`).toString());

  it.each(['govuk/live-countries-2026-08-22-DERIVED.json', 'canada/summary-2026-08-22-DERIVED.json'])(
    '%s',
    (path) => {
      const names = listed(path).map(({ destination }) => destination);
      expect(names.length).toBeGreaterThan(200);
      expect(names.filter((name) => !findDestination(name))).toEqual([]);
    },
  );

  it('the United States', () => {
    const items = usAdvice(
      ...listed('us-state/items-2026-08-22-DERIVED.json').map((item) => item.full_title),
    );
    expect(items.length).toBeGreaterThan(200);
    expect(items.filter(({ problem }) => /not a known country/.test(problem))).toEqual([]);
  });
});
