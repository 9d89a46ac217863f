import { expect, test } from 'vitest';
import { during, takeTimeSpan } from './time-span.ts';

const WEDNESDAY = new Date('2026-06-17T12:00:00Z');

test.each([
  ['today', ' since 2026-06-17 00:00 UTC'],
  ['yesterday', ' on 2026-06-16'],
  ['Since Yesterday', ' since 2026-06-16 00:00 UTC'],
  ['this week', ' since 2026-06-10 12:00 UTC'],
  ['last week', ' from 2026-06-08 to 2026-06-14'],
  ['since last week', ' since 2026-06-08 00:00 UTC'],
  ['last month', ' from 2026-05-01 to 2026-05-31'],
  ['in the last month', ' since 2026-05-18 12:00 UTC'],
  ['last three days', ' since 2026-06-14 12:00 UTC'],
  ['past 48h', ' since 2026-06-15 12:00 UTC'],
  ['since 2026-03-04', ' since 2026-03-04 00:00 UTC'],
  ['since 3rd of March', ' since 2026-03-03 00:00 UTC'],
  ['on May 5, 2024', ' on 2024-05-05'],
  ['since Monday', ' since 2026-06-15 00:00 UTC'],
  ['in November', ' from 2025-11-01 to 2025-11-30'],
  ['in April 2024', ' from 2024-04-01 to 2024-04-30'],
  ['in 2023', ' from 2023-01-01 to 2023-12-31'],
  ['may we join the march on Exchange 2019', ''],
])('%s', (text, understood) => {
  expect(during(takeTimeSpan(text, WEDNESDAY).span)).toBe(understood);
});
