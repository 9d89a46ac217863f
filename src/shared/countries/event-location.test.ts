import { expect, it } from 'vitest';
import { countriesOfLocation } from './event-location.ts';

it.each([
  // A point just over the border, by the outlines.
  ['Lake, Minnesota', 48.3, -91.3, ['US']],
  ['Kenora, Ontario', 48.9, -95.5, ['CA']],
  ['Strasbourg, Alsace, France', 48.57, 7.95, ['FR']],
  ['9 km S of Tecate, CA', 32.3, -116.6, ['US', 'MX']],
  ['Windsor, CA', 42.4, -82.2, ['CA']],
  ['120 km E of Sendai, Japan', 38.3, 142.6, ['JP']],
  ['Off Coast Of Oregon', 44, -126.5, ['US']],
  ['Fiji Islands Region', -18.5, 176, ['FJ']],
  ['Ethiopia, Kenya and Somalia', 1, 38, ['KE', 'ET', 'SO']],
  ['Niger, Nigeria', 12, 8, ['NG', 'NE']],
  ['Kenya/Somalia', 1, 38, ['KE', 'SO']],
  ['Atlanta, Georgia', 33.75, -84.39, ['US']],
  ['Georgia, United States', 33.75, -84.39, ['US']],
  ['Gori, Georgia', 41.98, 44.11, ['GE']],
  ['Gaza, Mozambique', -23, 33, ['MZ']],
  ['Hong Kong, China', 22.32, 114.17, ['HK']],
  ['Ponce, Puerto Rico, United States', 18.1, -66.6, ['PR']],
  ['Embassy of France, Brussels', 50.85, 4.36, ['BE']],
  ['Nairobi, Kenya', 48.85, 2.35, ['FR']],
  ['Mid-Atlantic Ridge', 30, -42, []],
])('%s', (location, latitude, longitude, codes) => {
  expect(countriesOfLocation(location, { latitude, longitude })).toEqual(codes);
});

it.each([
  ['Nairobi, Kenya', ['KE']],
  ['Chile, Peru', ['CL', 'PE']],
  ['Macon, Georgia', []],
  ['Head office, IT', []],
])('%s, without a position', (location, codes) => {
  expect(countriesOfLocation(location, null)).toEqual(codes);
});
