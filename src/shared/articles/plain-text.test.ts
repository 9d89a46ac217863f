import { expect, test } from 'vitest';
import { plainText, snippet } from './plain-text.ts';

test.each([
  ['## Summary\n**Patch** *now*, _today_, not ~~later~~.', 'Summary\nPatch now, today, not later.'],
  ['***Urgent***: **see *this***', 'Urgent: see this'],
  ['**See [the *bulletin*](https://vendor.example/a_(b))**', 'See the bulletin'],
  ['![image.png](attachment:abc)\n\nRun `del *.tmp *`', 'Run del *.tmp *'],
  ['> Quoted\n- One\n  * Two\n7. Seven', 'Quoted\n• One\n• Two\n7. Seven'],
  ['| Host | **Port** |\n| --- | ---: |\n| a \\| b | 443 |', 'Host · Port\na | b · 443'],
  ['```sh\n# **as typed**\n```\n**After**', '# **as typed**\nAfter'],
  ['*.a.example is **bad**', '*.a.example is bad'],
])('%j reads as %j', (markdown, plain) => {
  expect(plainText(markdown)).toBe(plain);
});

test.each([
  '*.a.example and *.b.example',
  '__init__.py, snake_case_name and 2*3*4',
  String.raw`C:\Users\*\AppData\*`,
  '#hashtag | cat a | grep b',
  'evil[.]example [x](javascript:alert(1))',
])('%j is not formatting, and stays', (typed) => {
  expect(plainText(typed)).toBe(typed);
});

test('a snippet counts the characters that are shown', () => {
  expect(snippet('**12345**', 5)).toBe('12345');
  expect(snippet('[123456](https://vendor.example/)', 5)).toBe('12345...');
});
