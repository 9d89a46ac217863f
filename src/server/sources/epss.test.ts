import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { epss } from './epss.ts';
import { epssFile } from './fixtures/reference-files.ts';

const FILE = epssFile('CVE-2099-0001,0.5,0.98', 'CVE-2099-10002,7e-05,0.004');
const rowsOf = (content) => [...epss.parse(replyOf(content)).rows];

it.each([
  ['plain', FILE],
  ['gzipped', gzipSync(FILE)],
  ['with a byte-order mark and CRLF', `\ufeff${FILE.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le')],
  ['quoted', FILE.replace(/[^,\n]+/g, '"$&"')],
  ['with semicolons and decimal commas', `${FILE.replaceAll(',', ';').replaceAll('.', ',')};;\n`],
  ['with no comment and no last line break', FILE.replace(/^#.*\n/, '').trim()],
  [
    "from FIRST's API",
    {
      data: [
        { cve: 'CVE-2099-0001', epss: '0.500000000', percentile: '0.980000000' },
        { cve: 'CVE-2099-10002', epss: '0.000070000', percentile: '0.004000000' },
      ],
    },
  ],
])('reads the scores %s', (_, content) => {
  expect(rowsOf(content)).toEqual([
    { key: 'CVE-2099-0001', entry: [0.5, 0.98] },
    { key: 'CVE-2099-10002', entry: [0.00007, 0.004] },
  ]);
});

it.each([
  [/gzip file is cut off/, gzipSync(FILE).subarray(0, -6)],
  [/last row is cut off/, FILE.slice(0, -9)],
  [/limit of 48 MiB/, gzipSync(Buffer.alloc(49 * 2 ** 20))],
])('refuses with %s', (reason, content) => {
  expect(() => rowsOf(content)).toThrow(reason);
});
