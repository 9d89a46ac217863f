import { expect, test } from 'vitest';
import { defang, refang } from './defang.ts';
import { extract } from './extract.ts';

const found = (text) => extract(text).found.map(({ type, value }) => `${type} ${value}`);
const MD5 = '0123456789abcdef0123456789abcdef';

test.each([
  ['Fixes CVE-2031-1234567, cve-2031-0042 and CVE-2031-12.', ['cve CVE-2031-1234567', 'cve CVE-2031-0042']],
  ['CVE‑2031–4410 is CVE-2031-4410', ['cve CVE-2031-4410']],
  ['T1566.001, then T1059.', ['technique T1566.001', 'technique T1059']],
  [
    'Beacon to 203.0[.]113[.]9 then hxxps://bad[.]example[.]com/a.',
    ['url https://bad.example.com/a', 'ipv4 203.0.113.9'],
  ],
  ['evil[.]example, Bad.Example.com.', ['domain evil.example', 'domain bad.example.com']],
  ['a(dot)example b{.}example c\\[.\\]example', ['domain a.example', 'domain b.example', 'domain c.example']],
  ['invoice[.]zip', ['domain invoice.zip']],
  ['访问evil.example获取', ['domain evil.example']],
  ['\\\\files.example.com\\share', ['domain files.example.com']],
  ['From Eve [at] bad [dot] example.', ['email eve@bad.example']],
  ['**hXXp[://]Bad[.]example/A_(b)**', ['url http://bad.example/A_(b)']],
  ['[https://a.example/1](https://b.example/2).', ['url https://a.example/1', 'url https://b.example/2']],
  ["'https://example.com/it's'", ["url https://example.com/it's"]],
  ['|198.51.100.7:8080|192.0.2.1-192.0.2.9|', ['ipv4 198.51.100.7', 'ipv4 192.0.2.1', 'ipv4 192.0.2.9']],
  ['[2001:DB8:0::1]:443 and 2001[:]db8[:][:]2.', ['ipv6 2001:db8::1', 'ipv6 2001:db8::2']],
  [
    `${MD5.toUpperCase()}.exe ${MD5}01234567 ${MD5}${MD5}`,
    [`md5 ${MD5}`, `sha1 ${MD5}01234567`, `sha256 ${MD5}${MD5}`],
  ],
])('finds what is in %s', (text, expected) => {
  expect(found(text)).toEqual(expected);
});

test.each([
  'Versions 9.1.2.3 and 9.1.2.4, v1.2.3.4, 7.2.1.4 or later, 1.2.3.4.5, 300.1.1.1, Chrome/120.0.0.0',
  'At 12:30:45 on 2031-01-02T1200, 00:1a:2b:3c:4d:5e called std::vector',
  'stage_loader.dll, report.pdf, setup.py, invoice.zip, README.md, C:\\Windows\\command.com',
  'It was patched.It works, e.g. in ASP.NET and Node.js with WScript.Shell',
  `![shot.png](attachment:${MD5}) ${MD5}0 ${'1'.repeat(32)} https://`,
])('finds nothing in %s', (text) => {
  expect(found(text)).toEqual([]);
});

test.each([
  ['url', 'https://bad.example/a.php', 'hxxps://bad[.]example/a[.]php'],
  ['email', 'eve@bad.example', 'eve[@]bad[.]example'],
  ['ipv6', '2001:db8::1', '2001[:]db8[:][:]1'],
])('a defanged %s can be refanged', (type, value, defanged) => {
  expect(defang(type, value)).toBe(defanged);
  expect(refang(defanged)).toBe(value);
});

// Quadratic work on this much text would take minutes.
test.each([
  'a',
  'a.',
  'a-',
  '1.',
  'a@',
  'f:',
  '[.]',
  ' ',
  'http://',
  'http://a.b/)',
  'CVE-2031-',
  '1.2.3.4 ',
])(
  'reads 1 MiB of "%s" in bounded time',
  (piece) => {
    const text = `${piece.repeat(2 ** 20 / piece.length)} CVE-2031-0042`;
    const start = performance.now();
    expect(found(text)).toContain('cve CVE-2031-0042');
    expect(performance.now() - start).toBeLessThan(10_000);
  },
  20_000,
);
