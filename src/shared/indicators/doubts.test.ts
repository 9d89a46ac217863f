import { expect, test } from 'vitest';
import { finish } from '../steps.ts';
import { extract } from './extract.ts';

/** A doubtful value has a question mark after its type. */
const found = (text) =>
  finish(extract(text)).found.map(({ type, value, doubt }) => `${type}${doubt ? '?' : ''} ${value}`);

const [A, B, C, D] = ['a1', 'b2', 'c3', 'd4'].map((pair) => pair.repeat(16));
const [SHA1, SHA256] = [`${A}e5e5e5e5`, A + B];
const md5s = (...values) => values.map((value) => `md5 ${value}`);
const UNCLEAR = [`sha256? ${SHA256}`, `md5? ${A}`, `md5? ${B}`];

test.each([
  [`SHA-256: ${A}\n${B}`, [`sha256 ${SHA256}`]],
  [`SHA-256\n${A}\r\n${B}`, [`sha256 ${SHA256}`]],
  [`sha256 ${A} ${B}`, [`sha256 ${SHA256}`]],
  [`SHA256:\n\n${A}\n\n${B}`, [`sha256 ${SHA256}`]],
  [`${A}\n${B} (SHA-256)`, [`sha256 ${SHA256}`]],
  [`The loader has the hash ${A}\n${B} and is signed.`, [`sha256 ${SHA256}`]],
  [`Hash:\n${A}\n${B}`, [`sha256 ${SHA256}`]],
  [`- ${A}\n  ${B}`, [`sha256 ${SHA256}`]],
  [`| a.exe | ${A}<br>${B} |`, [`sha256 ${SHA256}`]],
  [`SHA-256 hashes:\n${A}\n${B}\n${C}\n${D}`, [`sha256 ${SHA256}`, `sha256 ${C}${D}`]],
  [`File SHA-256\na.exe\n${A}\n${B}\nb.exe\n${C}\n${D}`, [`sha256 ${SHA256}`, `sha256 ${C}${D}`]],
  [`MD5: ${C}\nSHA-256: ${A}\n${B}`, [`md5 ${C}`, `sha256 ${SHA256}`]],
  [`MD5 ${C}, SHA-256 ${A}\n${B}`, [`md5 ${C}`, `sha256 ${SHA256}`]],
  [`${SHA256.slice(0, 50)}-\n${SHA256.slice(50)}`, [`sha256 ${SHA256}`]],
  [`${SHA256.slice(0, 40)}\n${SHA256.slice(40)}`, [`sha256 ${SHA256}`]],
  [`${SHA256.slice(0, 62)}\n${SHA256.slice(62)}`, [`sha256 ${SHA256}`]],
  [SHA256.match(/.{1,22}/g).join('\n'), [`sha256 ${SHA256}`]],
  [`SHA-1: ${SHA1.slice(0, 20)}\n${SHA1.slice(20)}`, [`sha1 ${SHA1}`]],
  [`${A}\ne5e5e5e5`, [`sha1 ${SHA1}`]],
])('joins the wrapped hash in %j', (text, expected) => {
  expect(found(text)).toEqual(expected);
});

test.each([
  [`MD5:\n${A}\n${B}`, md5s(A, B)],
  [`MD5 ${A}\n${B}`, md5s(A, B)],
  [`${A}\n${B}\n${C}`, md5s(A, B, C)],
  [`MD5\n${A}\n${B}\n${C}\n${D}`, md5s(A, B, C, D)],
  [`${A}\n${B}\n${C}\n${SHA1}`, [...md5s(A, B, C), `sha1 ${SHA1}`]],
  [`- ${A}\n- ${B}`, md5s(A, B)],
  [`${A} a.exe\n${B} b.exe`, md5s(A, B)],
  [`${A} ${B}`, md5s(A, B)],
  [`${A}\n20310102`, md5s(A)],
  [`${A}\n${SHA1}\n${SHA256}`, [`md5 ${A}`, `sha1 ${SHA1}`, `sha256 ${SHA256}`]],
  [`SHA-256: ${SHA256}\nand also ${C}.`, [`sha256 ${SHA256}`, ...md5s(C)]],
  [`SHA-256 is not known. It dropped ${A}.`, md5s(A)],
  [`| MD5 | SHA-256 |\n| ${C} | ${SHA256} |`, [`md5 ${C}`, `sha256 ${SHA256}`]],
  [`${A}\nevil.example\n${B}`, ['domain evil.example', ...md5s(A, B)]],
])('keeps the hashes in %j apart', (text, expected) => {
  expect(found(text)).toEqual(expected);
});

test.each([
  [`${A}\n${B}`, UNCLEAR],
  [`${A}\n${B}\n${C}\n${D}`, [...UNCLEAR, `sha256? ${C}${D}`, `md5? ${C}`, `md5? ${D}`]],
  [`Payloads: ${A}\n${B}`, UNCLEAR],
  [`Hashes: ${A}\n${B}`, UNCLEAR],
  [`SHA-256:\n${A}\n${B}\n${C}`, [...UNCLEAR, `md5? ${C}`]],
  [`SHA-256\n| a.exe | ${A} |\n| | ${B} |`, [`md5? ${A}`, `md5? ${B}`]],
  [`SHA-512: ${SHA256}\n${C}${D}`, []],
])('does not guess at %j', (text, expected) => {
  expect(found(text)).toEqual(expected);
});

test.each([
  ['It contacted 198.51.100.4 before 198.51.100.5', ['198.51.100.4', '198.51.100.5']],
  ['It contacted 5.6.7.8 before 5.6.7.9', ['5.6.7.8', '5.6.7.9']],
  ['C2 was updated to 198.51.100.6', ['198.51.100.6']],
  ['The C2 was updated to 5.6.7.8', ['5.6.7.8']],
  ['It used 198.51.100.4 and later 198.51.100.5', ['198.51.100.4', '198.51.100.5']],
  ['Block 8.8.4.4. From 10.1.2.3 to Server 10.1.2.4', ['8.8.4.4', '10.1.2.3', '10.1.2.4']],
  ['Attacks on vulnerable servers came from 5.6.7.8', ['5.6.7.8']],
  ['Implants Connect to 5.6.7.8', ['5.6.7.8']],
  ['10.1.2.3 Domain controller\n5.61.7.8 Relay\n5.6.7.8\nNext', ['10.1.2.3', '5.61.7.8', '5.6.7.8']],
  ['Cobalt Strike 203.0.113.9', ['203.0.113.9']],
  ['Patch now.\n\nIP addresses:\n- 5.6.7.8\n- 5.6.7.9', ['5.6.7.8', '5.6.7.9']],
  ['Cisco ASA 9.16.4[.]57, Sliver 5.6.7.8:443', ['9.16.4.57', '5.6.7.8']],
  ['Version 9.1.2.3 calls the IP 9.1.2.3', ['9.1.2.3']],
])('takes the numbers in %j for addresses', (text, expected) => {
  expect(found(text)).toEqual(expected.map((value) => `ipv4 ${value}`));
});

test.each([
  ['Cisco ASA 9.16.4.57', ['9.16.4.57']],
  ['It connects to Cisco ASA 9.16.4.57, 9.18.4.22 and 9.20.2.10', ['9.16.4.57', '9.18.4.22', '9.20.2.10']],
  ['BIG-IP 17.1.0.3 and Exchange Server 15.2.9.4', ['17.1.0.3', '15.2.9.4']],
  ['Versions 99.100.2.3 and 99.100.2.4', ['99.100.2.3', '99.100.2.4']],
  ['7.2.1.4 or later; 10.2.1.7-34sv', ['7.2.1.4', '10.2.1.7']],
  ['Cisco ASA: 9.16.4.57/9.18.1.2, Firefox 128.3.1.1', ['9.16.4.57', '9.18.1.2', '128.3.1.1']],
  ['Ivanti Connect 9.1.18.2', ['9.1.18.2']],
  ['Ivanti Connect Secure is fixed as of 22.7.2.5', ['22.7.2.5']],
  ['A flaw in the agent before 7.2.1.4 lets a remote host run code', ['7.2.1.4']],
  [
    '## 4.2.1.3\n\n4.2.1.4 Persistence\n\nSee § 4.2.1.5 and sections 6.1.1.1, 6.1.1.2',
    ['4.2.1.3', '4.2.1.4', '4.2.1.5', '6.1.1.1', '6.1.1.2'],
  ],
  ['Upgrade to 22.7.2.5', ['22.7.2.5']],
  ['nginx 1.25.3.1 is vulnerable', ['1.25.3.1']],
  ['| Product | Fixed |\n| --- | --- |\n| Gate | 13.1.49.15 |', ['13.1.49.15']],
  ['Chrome/120.0.0.0 Edg/120.0.22.91', ['120.0.0.0', '120.0.22.91']],
  ['255.255.255.0', ['255.255.255.0']],
])('doubts the numbers in %j', (text, expected) => {
  expect(found(text)).toEqual(expected.map((value) => `ipv4? ${value}`));
});

test.each([
  'update.pl',
  'Updater.app',
  'System.IO',
  'user.email',
  'README.md',
  'libcrypto.so',
  'invoice.zip',
  'ASP.NET',
  'System.Net',
  'java.io',
  'com.vendor.android',
  'process.env.name',
  'logger.info',
  'item.store',
  'customer.id',
  'Trojan.Win32.Agent.ru',
  'patched.It',
])('%s is doubtful until it is defanged', (name) => {
  const value = name.toLowerCase();
  expect(found(`We saw ${name} there`)).toEqual([`domain? ${value}`]);
  expect(found(`We saw ${name.replace('.', '[.]')} there`)).toEqual([`domain ${value}`]);
});

test.each([
  [
    'evil.ru EVIL.COM cdn-7.top shop.com.pl www.evil.pl',
    ['evil.ru', 'evil.com', 'cdn-7.top', 'shop.com.pl', 'www.evil.pl'],
  ],
  ['api.evil.top, evil.com(seen twice)', ['api.evil.top', 'evil.com']],
  ['the domain evil.pl, and lure.app:8443', ['evil.pl', 'lure.app']],
  ['The domain—evil.example. It was one—bad.example—of two', ['evil.example', 'bad.example']],
])('has no doubt of the names in %j', (text, expected) => {
  expect(found(text)).toEqual(expected.map((value) => `domain ${value}`));
});

test.each([
  ['See login—portal[.]example', ['domain? login-portal.example', 'domain? portal.example']],
  ['See login-\nportal[.]example', ['domain? login-portal.example', 'domain? portal.example']],
  ['See login- portal[.]example', ['domain? login-portal.example', 'domain? portal.example']],
  ['Domain- portal[.]example', ['domain portal.example']],
  ['Block domains using .top now', ['domain? using.top']],
  ['evil[.]example[.]\nnext line', ['domain evil.example']],
  ['ev(i)l.example', ['domain? l.example']],
  ['It has a new [.]onion site and a malicious [.]top domain', []],
  ['It then loads evil .com in a frame', ['domain? evil.com']],
  ['C2: cdn.evil .com\n- bad .co.uk\n', ['domain cdn.evil.com', 'domain bad.co.uk']],
  ['Names under .com, cheap .ru domains, the [.]top zone, two [.]onion sites and Microsoft .NET', []],
  [
    'ba**nk[.]example ns[1-4]-cdn.example {id}-img.example',
    ['nk', 'cdn', 'img'].map((name) => `domain? ${name}.example`),
  ],
  [
    'rows[i].name, evil.example[a] and https://evil.example/a[b]c.php',
    ['url https://evil.example/a[b]c.php', 'domain evil.example'],
  ],
  ['https://www.login-\n  portal.example/a', ['url https://www.login-portal.example/a']],
  ['https://evil.example/pay-\nslip', ['url? https://evil.example/pay-']],
  ['C:\\Windows\\helper.com', ['domain? helper.com']],
  ['Updater.app/Contents/MacOS', ['url? updater.app/Contents/MacOS']],
  [`${A}.zip`, [`domain? ${A}.zip`, `md5 ${A}`]],
  ['192.0.2.7/22', ['ipv4 192.0.2.7', 'ipv4? 192.0.2.7/22']],
  ['0.0.0.0/0', ['ipv4? 0.0.0.0/0']],
])('shows each reading of %j', (text, expected) => {
  expect(found(text)).toEqual(expected);
});
