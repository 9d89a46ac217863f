import { expect, test } from 'vitest';
import { emptyReasons, sourceWarnings } from './source-notes.ts';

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

const online = { offline: false, demo: false };

test('an offline portal without sources gives both reasons', () => {
  expect(emptyReasons([], { ...online, offline: true })).toEqual([
    expect.stringContaining('runs offline'),
    'No source is set up for this feed.',
  ]);
});

test('waiting and answering sources are accounted for', () => {
  const sources = [
    { name: 'Alpha', state: 'waiting' },
    { name: 'Bravo', state: 'waiting' },
    { name: 'Charlie', state: 'failing', lastError: 'HTTP 503' },
    { name: 'Delta', state: 'unchanged' },
  ];
  expect(emptyReasons(sources, online)).toEqual([
    'Waiting for the first collection from Alpha and Bravo. This page fills by itself.',
    'The last collection brought no items.',
  ]);
});
