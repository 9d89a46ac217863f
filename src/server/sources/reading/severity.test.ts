import { expect, it } from 'vitest';
import { levelOfWords } from './severity.ts';

it.each([
  ['minor', ['Green', 'low', 'Minor', 'M 4.9', 'M -0.3']],
  ['moderate', ['Yellow', 'MEDIUM', 'M 5.0']],
  ['severe', ['Orange', 'high', 'M 6.1', 'Mw6,1', 'Magnitude 6.1M']],
  ['extreme', ['Red', 'critical', 'very high', 'M 7.0', 'Orange to red']],
  [null, ['', 'Unknown', 'reduced', 'M25']],
])('%s', (level, words) => {
  expect(words.map(levelOfWords)).toEqual(words.map(() => level));
});
