import { expect, test } from 'vitest';
import { writtenDate, writtenDays, writtenRange, writtenSecond, writtenUtc } from './written-dates.ts';

test.each([
  ['2025-01-14T18:30:00-08:00', '15/01/2025 02:30', '15/01/2025 02:30 UTC'],
  ['2025-01-14T00:05:00.000Z', '14/01/2025 00:05', '14/01/2025 00:05 UTC'],
  ['2025-01-14', '14/01/2025', '14/01/2025'],
])('%s is shown day first, in UTC', (text, date, withZone) => {
  expect([writtenDate(text), writtenUtc(text)]).toEqual([date, withZone]);
});

test.each(['03/04/2025', '2025-01-14 17:00:00', '2025-13-40T00:00:00Z', 'last week'])(
  '%s is shown as it came',
  (text) => {
    expect([writtenDate(text), writtenUtc(text)]).toEqual([text, text]);
  },
);

test('days are written for a label or for a sentence, and one day is named once', () => {
  const stay = { from: '2025-01-14', to: '2025-02-03' };
  const visit = { from: '2025-01-14', to: '2025-01-14' };
  expect([stay, visit].map(writtenRange)).toEqual(['14/01/2025 to 03/02/2025', '14/01/2025']);
  expect([stay, visit].map(writtenDays)).toEqual(['from 14/01/2025 to 03/02/2025', 'on 14/01/2025']);
});

test('a time can be written to the second', () => {
  expect(writtenSecond('2025-01-14T00:05:09.999Z')).toBe('14/01/2025 00:05:09');
});
