import { expect, test } from 'vitest';
import { abridge, compareWords } from './compare-words.ts';

const changes = (before, after) =>
  compareWords(before, after)
    .filter(({ change }) => change !== 'none')
    .map(({ change, text }) => `${change} ${text}`);

test.each([
  ['An attack is unlikely.', 'An attack is likely.', ['removed unlikely', 'added likely']],
  ['الخطر مرتفع الآن', 'الخطر منخفض الآن', ['removed مرتفع', 'added منخفض']],
  ['风险很高', '风险很低', ['removed 高', 'added 低']],
  ['', 'New text', ['added New text']],
])('%j against %j', (before, after, expected) => {
  expect(changes(before, after)).toEqual(expected);
});

test('two unrelated mebibytes are compared in bounded time, and nothing is left out', () => {
  const [before, after] = ['a', 'b'].map((letter) =>
    Array.from({ length: 130_000 }, (_, index) => `${letter}${index}\n`).join(''),
  );
  const started = performance.now();
  const passages = compareWords(before, after);
  expect(performance.now() - started).toBeLessThan(10_000);
  const without = (left) => passages.flatMap(({ change, text }) => (change === left ? [] : text)).join('');
  expect([without('added') === before, without('removed') === after]).toEqual([true, true]);
});

test('abridging keeps both ends, and splits no character', () => {
  const short = abridge(`a${'😀'.repeat(500)}z`);
  expect(short).toMatch(/^a(😀)+\n\[…\]\n(😀)+z$/u);
  expect(short.length).toBeLessThan(400);
});
