import { expect, it } from 'vitest';
import { countryAt } from './country-at.ts';

it.each([
  ['Simferopol', 44.95, 34.1, 'UA'],
  ['Singapore', 1.29, 103.85, 'SG'],
  ['Valletta', 35.9, 14.51, 'MT'],
  ['Manama', 26.23, 50.59, 'BH'],
  ['Malé', 4.18, 73.51, 'MV'],
  ['Maseru district', -29.5, 27.8, 'LS'],
  ['Oslo', 59.91, 10.75, 'NO'],
  ['Longyearbyen', 78.22, 15.65, 'SJ'],
  ['Cayenne', 4.93, -52.33, 'GF'],
  ['Chukotka, past the antimeridian', 67, -175, 'RU'],
  ['Taveuni', -16.8, 180, 'FJ'],
  ['the polar plateau', -85, 0, 'AQ'],
  ['10 km off Porto', 41.15, -8.8, 'PT'],
  ['60 km off Porto', 41.15, -9.4, null],
  ['the North Pole', 90, 0, null],
])('%s', (_, latitude, longitude, code) => {
  expect(countryAt({ latitude, longitude })).toBe(code);
});
