import { expect, it } from 'vitest';
import { countriesIn } from './countries-in.ts';

it.each([
  ['Woman held in Romania', ['RO']],
  ["Oman's ports close", ['OM']],
  ['Floods in South Sudan', ['SS']],
  ['Niger shuts border', ['NE']],
  ['Talks end with no deal', []],
  ['Papua New Guinea, Guinea-Bissau and Guinea', ['PG', 'GW', 'GN']],
  ['U.S. and UK warn Côte d’Ivoire', ['US', 'GB', 'CI']],
  ['US-China talks: China’s reply', ['US', 'CN']],
  ['Car maker tells us of US$5m turkey deal', []],
  ['Storms in New Mexico and Latin America', []],
  ['Rain in the South. Sudan is dry', ['SD']],
])('%s', (text, codes) => {
  expect(countriesIn(text).map(({ code }) => code)).toEqual(codes);
});
