import { expect, test } from 'vitest';
import { excessInJson } from './json-limits.ts';

const LIMITS = { levels: 2, listsAndObjects: 5 };

test.each([
  ['[{"a":[1]},[[]]]', false],
  ['[[[[]]]]', true],
  ['["[[[[", "\\"[[[["]', false],
  ['["\\\\", [[[]]]]', true],
  ['["never closed [[[[', false],
])('%s is deeper than two levels: %s', (text, isDeeper) => {
  const excess = excessInJson(Buffer.from(text), LIMITS);
  expect(excess).toBe(isDeeper ? 'is nested deeper than 2 levels' : undefined);
});

test('too many lists and objects are refused, though they are not nested', () => {
  expect(excessInJson(Buffer.from('[[],{},[],{},[]]'), LIMITS)).toBe('has more than 5 lists and objects');
});
