import { expect, test } from 'vitest';
import { headcountOf, phonesOf } from './contacts.ts';

test.each([
  ['380 people. Duty manager: +44 7700 900141', [['Duty manager', '+447700900141']]],
  [
    '380 staff; Ana on +1 (202) 555-0100, Ben 202.555.0101',
    [
      ['Ana', '+12025550100'],
      ['Ben', '2025550101'],
    ],
  ],
  [
    '+44 (0)20 7946 0001 / +44 20 7946 0002',
    [
      ['', '+442079460001'],
      ['', '+442079460002'],
    ],
  ],
  [
    '+44 7700 900001 +44 7700 900002',
    [
      ['', '+447700900001'],
      ['', '+447700900002'],
    ],
  ],
  [
    '020 7946 0001 or 020 7946 0002',
    [
      ['', '02079460001'],
      ['', '02079460002'],
    ],
  ],
  [
    '07700 900001/07700 900002',
    [
      ['', '07700900001'],
      ['', '07700900002'],
    ],
  ],
  [
    '07700900001 07700900002',
    [
      ['', '07700900001'],
      ['', '07700900002'],
    ],
  ],
  ['Gatehouse (020 7946 0001)', [['Gatehouse', '02079460001']]],
  ['(202) 555-0100 ext. 12', [['', '2025550100']]],
  ['(+44) 7700 900001', [['', '+447700900001']]],
  ['+44 7700 900001 (24 hours)', [['', '+447700900001']]],
  ['+44 7700 900001 24/7', [['', '+447700900001']]],
  ['+44 7700 900001 - 380 people', [['', '+447700900001']]],
  ['+44 7700 900001 380 people', [['', '+447700900001']]],
  ['Tel.+44 7700 900001', [['', '+447700900001']]],
  ['01 99 00 12 34', [['', '0199001234']]],
  ['01.99.00.12.34', [['', '0199001234']]],
  ['030/23125 001', [['', '03023125001']]],
  ['\u202a+44\u00a07700\u2011900001\u202c', [['', '+447700900001']]],
  ['Tel 020 7946 0001, fax 020 7946 0002', [['', '02079460001']]],
  ['ana@example.com, +44 7700 900001', [['', '+447700900001']]],
  ['Until 2031-01-02, then from 03/01/2031 08:00', []],
  ['Open 0800-1700, lease 2024-2031, at 38.612345', []],
  ['ana12345678@example.com, passport 123456789, 1 200 staff', []],
])('the numbers in %j', (text, expected) => {
  expect(phonesOf(text, {}).map(({ label, dial }) => [label, dial])).toEqual(expected);
});

test('other columns give a number if they are for phones, or if it has a country code', () => {
  const extra = {
    Mobile: '07700 900001',
    'Cost centre': '4410 2231',
    Security: '+44 7700 900002',
    Fax: '+44 20 7946 0002',
  };
  expect(phonesOf('07700 900001', extra)).toEqual([
    { label: '', number: '07700 900001', dial: '07700900001' },
    { label: 'Security', number: '+44 7700 900002', dial: '+447700900002' },
  ]);
});

test.each([
  ['380 people', 380],
  ['380', 380],
  ['About 1,200 staff; gate 4', 1200],
  ['380 people, of whom 40 contractors', 380],
  ['35 night staff', 35],
  ['Headcount: 12. Call +44 7700 900001', 12],
  ['+44 7700 900001, 380 people', 380],
  ['Building 2, 45 staff', 45],
  ['Staff: 020 7946 0001', null],
  ['+44 7700 900 001 staff line', null],
  ['Night shift', null],
])('the headcount in %j is %s', (text, expected) => {
  expect(headcountOf(text, {})).toBe(expected);
});

test('a column for the headcount comes before the text', () => {
  expect(headcountOf('4 staff at night', { 'Staff phone': '7946', 'Number of employees': '1,250' })).toBe(
    1250,
  );
});
