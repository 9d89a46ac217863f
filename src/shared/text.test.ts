import { expect, test } from 'vitest';
import { combineTexts, cut } from './text.ts';
import { webLink } from './web-link.ts';

test('a cut adds dots only when it removes something, and keeps characters whole', () => {
  expect(cut('abc', 3)).toBe('abc');
  expect(cut('abcd', 3)).toBe('abc...');
  expect(cut('ab🇬🇧', 3)).toBe('ab🇬🇧');
  expect(cut('ab👩‍🚒d', 3)).toBe('ab👩‍🚒...');
});

test('only absolute http(s) addresses outside Tor are links', () => {
  expect(webLink(' HTTPS://News.example/a b')).toBe('https://news.example/a%20b');
  for (const address of [
    'javascript:alert(1)',
    '/path',
    '//news.example',
    'http:news',
    'http://leak.ONION./x',
    null,
  ]) {
    expect(webLink(address)).toBeNull();
  }
});

test.each([
  ['Acme\nAcme Tools', 'Acme\nAcme Freight', 'Acme\nAcme Tools\nAcme Freight'],
  ['One\n\nTwo', 'Three\n\nFour', 'One\n\nTwo\nThree\n\nFour'],
  ['', 'Mine', 'Mine'],
])('%j and %j combine as %j', (theirs, mine, combined) => {
  expect(combineTexts(theirs, mine)).toBe(combined);
});
