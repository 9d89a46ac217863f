import { expect, test } from 'vitest';
import { formatAgo, reasonUnderTitle } from './format.ts';

test.each([
  ['2026-03-10T11:59:30Z', 'just now'],
  ['2026-03-10T12:00:10Z', 'just now'],
  ['2026-03-10T11:59:00Z', '1 minute ago'],
  ['2026-03-10T11:55:01Z', '4 minutes ago'],
  ['2026-03-10T14:30:00Z', 'in 2 hours'],
  ['2026-03-07T09:00:00Z', '3 days ago'],
  ['2026-01-24T12:00:00Z', '45 days ago'],
  ['2025-01-01T12:00:00Z', '14 months ago'],
  ['2022-02-25T12:00:00Z', '4 years ago'],
  ['soon', ''],
])('at noon on 10 March, %s is "%s"', (time, words) => {
  expect(formatAgo(time, Date.parse('2026-03-10T12:00:00Z'))).toBe(words);
});

test.each([
  ['Flood', 'Flood, 5 km from Depot', '5 km from Depot'],
  ['Flood', 'Flood in Peru, a watched country', 'In Peru, a watched country'],
  ['Flood', 'Flooding, 5 km from Depot', 'Flooding, 5 km from Depot'],
  ['Akira', 'Akira claims our supplier Akira', 'Akira claims our supplier Akira'],
])('under "%s", "%s" reads "%s"', (title, reason, shown) => {
  expect(reasonUnderTitle(reason, title)).toBe(shown);
});
