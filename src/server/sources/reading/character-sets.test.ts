import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { decodeText } from './character-sets.ts';

const WESTERN = 'Zürich’s grid';

it.each([
  // Text, its real set, the declaration's label, the header's label
  [WESTERN, 'UTF-8', 'utf-8', null],
  [WESTERN, 'windows-1252', 'windows-1252', null],
  [WESTERN, 'windows-1252', 'iso-8859-1', null],
  [WESTERN, 'windows-1252', null, null],
  [WESTERN, 'UTF-8', 'utf-16', null],
  [WESTERN, 'UTF-8', 'nonsense', 'none'],
  [WESTERN, 'UTF-16LE', 'utf-16', null],
  [WESTERN, 'UTF-16BE', 'utf-16', null],
  ['東京で地震', 'Shift_JIS', 'Shift_JIS', null],
  ['東京で地震', 'EUC-JP', 'utf-8', 'euc-jp'],
  ['北京暴雨预警', 'GBK', 'gb2312', null],
  ['北京暴雨预警', 'GBK', null, 'GBK'],
  ['Новости', 'KOI8-R', 'windows-1251', 'koi8-r'],
])('reads %s in %s, declared %s and served as %s', (words, encoding, declared, served) => {
  const text = `${declared ? `<?xml version='1.0' encoding='${declared}'?>` : ''}<a>${words}</a>`;
  const contentType = served && `text/xml; charset="${served}"`;
  expect(decodeText(iconv.encode(text, encoding), { contentType })).toEqual({ text, encoding });
});

it.each([
  ['Acme Freight', 'UTF-8'],
  ['Brückwald Kältebau', 'windows-1252'],
  ['Северный порт', 'windows-1251'],
  ['㈱髙島物流', 'Shift_JIS'],
  ['삼성 물류', 'EUC-KR'],
  ['Café Freight', 'UTF-16LE'],
])('guesses that %s, with no label, is in %s', (name, encoding) => {
  const text = `Name\n${name}\n`;
  expect(decodeText(iconv.encode(text, encoding))).toEqual({ text, encoding });
});

it('reads a long text as UTF-8 when its only accent is in the last line', () => {
  const text = `${'Acme Freight\n'.repeat(30_000)}${WESTERN}`;
  expect(decodeText(Buffer.from(text)).text.slice(-WESTERN.length)).toBe(WESTERN);
});

it("believes the user's choice over the header", () => {
  const labels = { chosen: 'windows-1250', contentType: 'text/csv; charset=utf-8' };
  expect(decodeText(iconv.encode('Łódź', 'windows-1250'), labels).text).toBe('Łódź');
});

it.each(['UTF-8', 'UTF-16LE', 'UTF-16BE'])('believes a %s byte-order mark over the header', (encoding) => {
  const bytes = iconv.encode(WESTERN, encoding, { addBOM: true });
  expect(decodeText(bytes, { contentType: 'text/xml; charset=gbk' })).toEqual({ text: WESTERN, encoding });
});

it('keeps UTF-8 that has one damaged character', () => {
  const bytes = Buffer.concat([Buffer.from(WESTERN), Buffer.from([0xe2, 0x80])]);
  expect(decodeText(bytes).text).toBe(`${WESTERN}\ufffd`);
});
