import { expect, test } from 'vitest';
import { readAddresses } from './pasted-addresses.ts';

const BOTH = ["a.o'neil@example.com", 'r&d@example.com'];

test.each([
  '“a.o’neil@example.com” ‘r&d@example.com’',
  "a.o'neil@example.com\nr&d@example.com\n",
  "\ufeffA.O'Neil@Example.com\r\n\r\nr&d@example.com\u00a0\r\nr&d@example.com",
  `"Finance, Head of" <a.o'neil@example.com>; Research <r&d@example.com>;`,
  `Finance\ta.o'neil@example.com\tLondon\n"Research","r&d@example.com"`,
  "'a.o'neil@example.com', [r&d@example.com](mailto:r&d@example.com).",
])('%j gives the same two addresses', (pasted) => {
  expect(readAddresses(pasted)).toEqual({ addresses: BOTH, otherLines: [] });
});

test('a line without an address is named, and a broken address is passed on to be refused', () => {
  expect(readAddresses('Email\nfinance.example.com\nlegal@example')).toEqual({
    addresses: ['legal@example'],
    otherLines: ['Email', 'finance.example.com'],
  });
});
