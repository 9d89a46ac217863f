import { expect, test } from 'vitest';
import { phoneNumberIn, withoutPhoneNumbers } from './phone-numbers.ts';

test.each([
  '+44 20 7946 0111',
  '+44 (0)20 7946 0111',
  '+12025550123',
  '07700 900123',
  '(020) 7946 0111',
  '0044 7700 900123',
  '01.99.00.12.34',
  '(202) 555-0123',
  '202-555-0123',
])('%s is a phone number', (number) => {
  expect(phoneNumberIn(`Ring ${number}, or write.`)).toBe(number);
  expect(withoutPhoneNumbers(`Tel:${number}.`)).toBe('Tel:[phone].');
});

test.each([
  'CVE-2025-0123456 and CVE-2025-0108',
  'On 01/02/2027 14:00, or 2027-01-02 09:30',
  'From 01.02.2027 - 05.02.2027',
  'A loss of 1 000 000 000, up +12.5% in 2026',
  'At 203.0.113.200 or 198.51.100.100',
  'Build 10.0.20348.4052',
  '0123456789abcdef0123456789abcdef',
])('%s has none', (text) => {
  expect(withoutPhoneNumbers(text)).toBe(text);
});
