import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extract } from './indicators/extract.ts';
import { finish } from './steps.ts';
import { fold, plainSigns } from './text.ts';

const RUNS = { seed: 20311, numRuns: 1000 };
const INVISIBLE = [...'\u00ad\u200b\u200c\u200d\u200e\u202c\u2060\u2066\ufe0f\ufeff\u{e0041}'];
const VARIANTS = {
  '-': [...'‐‑‒–−﹣'],
  "'": [...'‘’ʼ′´'],
  '"': [...'“”„«»″'],
  ' ': [...'\u00a0\u2002\u2009\u202f\u3000'],
  fi: ['ﬁ'],
  fl: ['ﬂ'],
  ff: ['ﬀ'],
};

/** The text as a word processor or a PDF might give it back. */
function typeset(plain) {
  const pieces = plain.match(/f[ifl]|./gs).map((piece) => {
    const isWide = /^[\w.:/@[\]-]$/.test(piece);
    const wide = isWide ? [String.fromCodePoint(piece.codePointAt(0) + 0xfee0)] : [];
    const sign = fc.constantFrom(piece, ...(VARIANTS[piece] ?? []), ...wide);
    return fc.tuple(sign, fc.oneof(fc.constant(''), fc.constantFrom(...INVISIBLE)));
  });
  return fc.tuple(...pieces).map((parts) => parts.flat().join(''));
}

const withTypeset = (plain) => plain.chain((text) => fc.tuple(fc.constant(text), typeset(text)));
const sentences = (...words) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 6 }).map((chosen) => chosen.join(' '));

test.each([
  ['CVE‑2031–6002', 'cve-2031-6002'],
  ['America’s “Oﬃce”', `america's "office"`],
  ['ＥＶＩＬ．ｅｘａｍｐｌｅ', 'evil.example'],
  ['ran\u00adsom\u200bware\u00a0gang', 'ransomware gang'],
  ['Straße, Zürich, Hawaiʻi', "strasse, zurich, hawai'i"],
  ['حمله\u200cها', 'حمله ها'],
])('%s folds to %s', (text, folded) => {
  expect(fold(text)).toBe(folded);
});

test('plain signs keep case, accents and footnote marks', () => {
  expect(plainSigns('Zürich‑Nord’s 192.0.2.1¹ Acme™')).toBe("Zürich-Nord's 192.0.2.1¹ Acme™");
});

test('folding any one character twice changes nothing', () => {
  const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  expect(characters.filter((character) => fold(fold(character)) !== fold(character))).toEqual([]);
});

test('folding any text twice changes nothing', () => {
  const odd = fc.constantFrom(
    ...INVISIBLE,
    ...Object.values(VARIANTS).flat(),
    ...'\u0301\u3099かᄀ\u1161حΣİŉ',
  );
  const text = fc.string({ unit: fc.oneof(odd, fc.string({ unit: 'grapheme', maxLength: 2 })) });
  fc.assert(
    fc.property(text, (written) => {
      expect(fold(fold(written))).toBe(fold(written));
    }),
    RUNS,
  );
});

test('any part of a text finds it, however either is typeset', () => {
  const text = sentences(
    'CVE-2031-6002',
    "America's",
    '"office"',
    'flow',
    'Zürich',
    'ΟΔΟΣ',
    '攻撃',
    'a.example',
  );
  const pairs = fc.tuple(text, fc.nat(), fc.nat(20)).chain(([plain, at, length]) => {
    const start = at % plain.length;
    return fc.tuple(typeset(plain), typeset(plain.slice(start, start + length + 1)));
  });
  fc.assert(
    fc.property(pairs, ([written, query]) => {
      expect(fold(written)).toContain(fold(query));
    }),
    RUNS,
  );
});

test('a typeset text has the indicators of the plain one', () => {
  const text = sentences(
    'login-portal[.]example',
    '"hxxps://file-office[.]example/flow-1"',
    "'eve@staff-mail.example'",
    'CVE-2031-6002',
    '203.0.113.0/24',
    '2001:db8::ff',
    '0123456789abcdef0123456789abcdff',
    'update.pl',
    'and',
  );
  fc.assert(
    fc.property(withTypeset(text), ([plain, written]) => {
      expect(finish(extract(written)).found).toEqual(finish(extract(plain)).found);
    }),
    RUNS,
  );
});
