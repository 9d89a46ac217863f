import { expect, test } from 'vitest';
import { finish } from '../steps.ts';
import { defang, refang } from './defang.ts';
import { extract } from './extract.ts';

const found = (text) =>
  finish(extract(text))
    .found.filter(({ doubt }) => !doubt)
    .map(({ type, value }) => `${type} ${value}`);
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
  ['203.0.113.0/24, 10.0.0.0/8,198.51.100[.]0[/]25.', ['203.0.113.0/24', '10.0.0.0/8', '198.51.100.0/25']],
  ['2001:DB8::/32 and 2001:db8:0:1::/64', ['2001:db8::/32', '2001:db8:0:1::/64']],
  ['192.0.2.1/32 192.0.2.2/443 192.0.2.3:53/udp', ['192.0.2.1/32', '192.0.2.2', '192.0.2.3']],
  ['192.0.2.0 / 24, 198.51.100.0/255.255.255.128', ['192.0.2.0/24', '198.51.100.0/25']],
  ['192.0.2.1/192.0.2.2', ['192.0.2.1', '192.0.2.2']],
])('tells networks from addresses in %s', (text, values) => {
  expect(found(text)).toEqual(values.map((value) => `${value.includes(':') ? 'ipv6' : 'ipv4'} ${value}`));
});

test.each([
  ...[
    '[.',
    '.]',
    '[[.]]',
    '<.>',
    '[,]',
    ' [.] ',
    '(DOT)',
    ' dot ',
    ' DOT ',
    ' . ',
    '_dot_',
    '。',
    '[。]',
    '（.）',
    '\\.',
  ].flatMap((dot) => [
    [`evil${dot}example`, 'domain evil.example'],
    [['203', '0', '113', '9'].join(dot), 'ipv4 203.0.113.9'],
  ]),
  ...[
    'hXXps://',
    'hxtps://',
    'hxxxps://',
    'h**ps://',
    'h[tt]ps://',
    'meows://',
    'hxxp[s]://',
    '[https]://',
    'https[:]//',
    'hxxps[:/]/',
    'hxxps//',
    'hxxps:__',
    'hxxps :// ',
    'https:\\/\\/',
    'HTTPS://',
  ].map((scheme) => [`${scheme}evil[.]example/a`, 'url https://evil.example/a']),
  ['eve(at)bad(dot)example', 'email eve@bad.example'],
  ['eve AT bad DOT example', 'email eve@bad.example'],
  ['mail from eve at bad dot example', 'email eve@bad.example'],
  ['mail from eve @ bad[.]example', 'email eve@bad.example'],
  ['C2 @ bad[.]example', 'domain bad.example'],
  ['hosted at bad dot example', 'domain bad.example'],
  ['[h]ttps://evil .example/a', 'url https://evil.example/a'],
  ['203[.]000[.]113[.]009', 'ipv4 203.0.113.9'],
  ['login‑portal[.]example', 'domain login-portal.example'],
  ['hxxps://login—portal[.]example', 'url https://login-portal.example'],
  ...[
    'ev[i]l.com',
    '[e]vil[.]com',
    'evi[l].com',
    'evil[.]c[o]m',
    'evil.[com]',
    'evil [.]com',
    'evil[.]\ncom',
    '**evil**[.]com',
    '- [x]evil.com',
    'evil[.]com [.]net',
    'x[i].co = evil.com',
  ].map((written) => [written, 'domain evil.com']),
  ['hxxp://ev[i]l.example/a', 'url http://evil.example/a'],
  ['login\\-portal\\.example', 'domain login-portal.example'],
  ['xn—bcher-kva[.]example', 'domain xn--bcher-kva.example'],
  ['203.0.113.9¹', 'ipv4 203.0.113.9'],
])('reads the spelling %s', (written, expected) => {
  expect(found(`Seen: ${written}.`)).toEqual([expected]);
});

test.each([
  ['Evil[.]example/Gate.php?id=1.', ['url evil.example/Gate.php?id=1']],
  ['(203.0.113.9:8080/a) 203.0.113.9/24/b', ['url 203.0.113.9:8080/a', 'url 203.0.113.9/24/b']],
  ['evil.example/ and/or bad.example', ['domain evil.example', 'domain bad.example']],
  [
    '访问https://evil.example/a获取文件和https://bad.example/下载。',
    ['url https://evil.example/a', 'url https://bad.example/'],
  ],
  [
    'https://evil.example/a，Cobalt（evil.example/bから）',
    ['url https://evil.example/a', 'url evil.example/b'],
  ],
  [
    'https://evil.example/a에서 https://evil.example/bثم https://evil.example/cзатем',
    ['a', 'b', 'c'].map((path) => `url https://evil.example/${path}`),
  ],
  [
    'https://evil.exampleを https://bad.example.Далее',
    ['url https://evil.example', 'url https://bad.example'],
  ],
  [
    'сайтevil.exampleбыл, وbad.exampleثم, адрес203.0.113.9и',
    ['domain evil.example', 'domain bad.example', 'ipv4 203.0.113.9'],
  ],
  ['eve@bad.exampleписал', ['email eve@bad.example']],
  [
    'evil[.]example.Then https://a.example,b.example',
    ['url https://a.example', 'domain evil.example', 'domain b.example'],
  ],
])('finds where the addresses end in %s', (text, expected) => {
  expect(found(text)).toEqual(expected);
});

test.each([
  'https://evil.example/wiki/Отчёт_2031',
  'https://evil.example/a/請求書.exe',
  'https://evil.example/文件',
  'https://пример.рф/a',
  'https://pаypаl.example/a',
  'pаypаl.example',
  'раураl.example',
])('keeps the other script in %s', (address) => {
  expect(finish(extract(`See ${address} now`)).found).toMatchObject([{ value: address }]);
});

test.each([
  'In the dot com years, a red dot in the sky',
  'The Texas DOT is closed, and so is a dot com',
  'Versions 9.1.2.3 and 9.1.2.4, v1.2.3.4, 7.2.1.4 or later, 1.2.3.4.5, 300.1.1.1, Chrome/120.0.0.0',
  'At 12:30:45 on 2031-01-02T1200, 00:1a:2b:3c:4d:5e called std::vector',
  'stage_loader.dll, report.pdf, setup.py, invoice.zip, README.md, C:\\Windows\\command.com',
  'It was patched.It works, e.g. in ASP.NET and Node.js with WScript.Shell',
  `![shot.png](attachment:${MD5}) ${MD5}0 ${'1'.repeat(32)} https://`,
])('is sure of nothing in %s', (text) => {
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
  '[a]',
  '**a',
  'ab .com ',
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
