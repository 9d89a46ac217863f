import { expect, test } from 'vitest';
import { formatDate, formatUtc } from './format.ts';

test.each([
  ['2025-01-14T18:30:00-08:00', '15/01/2025 02:30', '15/01/2025 02:30 UTC'],
  ['2025-01-14T00:05:00.000Z', '14/01/2025 00:05', '14/01/2025 00:05 UTC'],
  ['2025-01-14', '14/01/2025', '14/01/2025'],
])('%s is shown day first, in UTC', (text, date, withZone) => {
  expect([formatDate(text), formatUtc(text)]).toEqual([date, withZone]);
});

test.each(['03/04/2025', '2025-01-14 17:00:00', '2025-13-40T00:00:00Z', 'last week'])(
  '%s is shown as it came',
  (text) => {
    expect([formatDate(text), formatUtc(text)]).toEqual([text, text]);
  },
);
