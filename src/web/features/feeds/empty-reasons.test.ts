import { expect, test } from 'vitest';
import { emptyReasons } from './empty-reasons.ts';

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
