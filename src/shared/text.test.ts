import { expect, test } from 'vitest';
import { cut } from './text.ts';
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
