import { expect, test } from 'vitest';
import { countriesMatching } from './country-names.ts';

test('a country is found by the words of its name, in any order', () => {
  expect(countriesMatching('africa south').map(({ value }) => value)).toEqual(['ZA']);
  expect(countriesMatching('sudan').map(({ value }) => value)).toEqual(['SD', 'SS']);
});
