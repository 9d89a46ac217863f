import { expect, test } from 'vitest';
import { sourceWarnings } from './source-warnings.ts';

const inStates = (...states) =>
  states.map((state, n) => ({ name: `S${n}`, state, problem: /failing|stale/.test(state) ? 'Why.' : null }));

test('healthy sources give no warning, even beside a paused one', () => {
  expect(sourceWarnings([])).toEqual([]);
  expect(sourceWarnings(inStates('ok', 'unchanged', 'empty', 'waiting', 'paused'))).toEqual([]);
});

test('a source that should not be empty says so', () => {
  expect(sourceWarnings([{ name: 'Wire', state: 'empty', problem: 'Why.' }])).toEqual([
    'Wire is empty. Why.',
  ]);
});

test('a feed that nothing collects says so', () => {
  expect(sourceWarnings(inStates('paused', 'paused'))).toEqual(['Every source of this feed is paused.']);
});

test('three sources in trouble are explained, and the rest named', () => {
  expect(sourceWarnings(inStates('failing', 'ok', 'stale', 'failing', 'stale', 'failing'))).toEqual([
    'S0 is failing. Why.',
    'S2 is stale. Why.',
    'S3 is failing. Why.',
    'Also not updating: S4, S5.',
  ]);
});
