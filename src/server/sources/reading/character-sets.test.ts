import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { replyOf } from '#server/testing/replies.ts';
import { decodeReply } from './character-sets.ts';

const WESTERN = 'Zürich’s grid';

it.each([
  // Text, its real encoding, the declaration's label, the header's label
  [WESTERN, 'utf-8', 'utf-8', null],
  [WESTERN, 'windows-1252', 'windows-1252', null],
  [WESTERN, 'windows-1252', 'iso-8859-1', null],
  [WESTERN, 'windows-1252', null, null],
  [WESTERN, 'windows-1252', 'utf-8', 'utf-8'],
  [WESTERN, 'utf-8', 'iso-8859-1', 'iso-8859-1'],
  [WESTERN, 'utf-8', 'utf-16', null],
  [WESTERN, 'utf-8', 'nonsense', 'none'],
  [WESTERN, 'utf-16le', 'utf-16', null],
  [WESTERN, 'utf-16be', 'utf-16', null],
  ['東京で地震', 'shift_jis', 'Shift_JIS', null],
  ['東京で地震', 'shift_jis', 'Shift_JIS', 'utf-8'],
  ['東京で地震', 'euc-jp', 'utf-8', 'euc-jp'],
  ['北京暴雨预警', 'gbk', 'gb2312', null],
  ['北京暴雨预警', 'gbk', null, 'GBK'],
  ['北京暴雨预警', 'utf-8', 'gb2312', null],
  ['Новости', 'windows-1251', 'windows-1251', 'iso-8859-1'],
  ['Новости', 'koi8-r', 'windows-1251', 'koi8-r'],
])('reads %s in %s, declared %s and served as %s', (words, encoding, declared, served) => {
  const text = `${declared ? `<?xml version='1.0' encoding='${declared}'?>` : ''}<a>${words}</a>`;
  const contentType = served && `text/xml; charset="${served}"`;
  expect(decodeReply(replyOf(iconv.encode(text, encoding), { contentType }))).toBe(text);
});

it.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le'])(
  'believes a %s byte-order mark over the header',
  (encoding) => {
    const bytes = iconv.encode(WESTERN, encoding, { addBOM: true });
    expect(decodeReply(replyOf(bytes, { contentType: 'text/xml; charset=gbk' }))).toBe(WESTERN);
  },
);

it('keeps UTF-8 that has one damaged character', () => {
  const bytes = Buffer.concat([Buffer.from(WESTERN), Buffer.from([0xe2, 0x80])]);
  expect(decodeReply(replyOf(bytes))).toBe(`${WESTERN}\ufffd`);
});
