import { expect, test } from 'vitest';
import { objectionTo, objectionToAddresses, parseAllowedHosts } from './host-rules.ts';

// These call pure functions. Nothing is requested.
const objection = (address, allowed = '', offline = false) =>
  objectionTo(new URL(address), { offline, allowed: parseAllowedHosts(allowed) });

test.each([
  '127.0.0.1',
  '2130706433',
  '0x7f.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.16.0.1',
  '192.168.1.1',
  '169.254.1.1',
  '100.64.0.1',
  '224.0.0.1',
  '[::1]',
  '[::]',
  '[fe80::1]',
  '[fd00::1]',
  '[::ffff:10.0.0.1]',
  '[64:ff9b::a00:1]',
  '[2002:a00:1::]',
])('%s is refused unless it is allowed', (host) => {
  expect(objection(`http://${host}/feed`)).toContain('private or local');
  expect(objection(`http://${host}/feed`, host)).toBeNull();
});

test('public addresses pass, and one private answer spoils a name', () => {
  expect(objection('https://news.example/feed')).toBeNull();
  expect(objectionToAddresses('news.example', ['8.8.8.8', '2606:4700::1'])).toBeNull();
  expect(objectionToAddresses('news.example', ['8.8.8.8', '10.0.0.1'])).toContain('news.example');
});

test('offline, only the allowed hosts pass, on the allowed port if one is named', () => {
  const allowed = ' Mirror.example , intranet.example:443';
  expect(objection('http://mirror.example:8080/', allowed, true)).toBeNull();
  expect(objection('https://intranet.example/', allowed, true)).toBeNull();
  expect(objection('http://intranet.example/', allowed, true)).toContain('offline');
  expect(objection('http://mirror.example.other.example/', allowed, true)).toContain('offline');
});

test('other schemes and Tor are never requested', () => {
  expect(objection('ftp://mirror.example/', 'mirror.example')).toContain('Only http');
  expect(objection('http://leak.onion/')).toContain('Tor');
});
