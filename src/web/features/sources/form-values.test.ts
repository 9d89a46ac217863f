import { expect, test } from 'vitest';
import type { SourceKindInfo } from '#shared/api/sources.ts';
import { fullAddress, usualValues, withKind } from './form-values.ts';

const FEED: SourceKindInfo = {
  kind: 'rss',
  label: 'Feed',
  collection: null,
  intervalMinutes: 30,
  usualUrl: null,
};
const QUAKES: SourceKindInfo = {
  kind: 'usgs',
  label: 'Quakes',
  collection: 'scraped_events',
  intervalMinutes: 5,
  usualUrl: 'https://quakes.example/all',
};

test('a change of kind offers its usual values, and keeps what was typed', () => {
  expect(withKind({ ...usualValues(FEED), name: 'Our mirror' }, FEED, QUAKES)).toMatchObject({
    name: 'Our mirror',
    url: 'https://quakes.example/all',
    collection: 'scraped_events',
    intervalMinutes: '5',
  });
  expect(withKind(usualValues(QUAKES), QUAKES, FEED)).toEqual(usualValues(FEED));
});

test.each([
  [' news.example ', 'https://news.example'],
  ['http://news.example/feed', 'http://news.example/feed'],
  ['', ''],
])('the address "%s" is read as "%s"', (typed, address) => {
  expect(fullAddress(typed)).toBe(address);
});
