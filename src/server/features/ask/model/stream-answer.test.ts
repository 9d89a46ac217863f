import { expect, test } from 'vitest';
import { checkedText } from './stream-answer.ts';

test.each([
  ['Seen [1], and again [3].', 'Seen [1], and again.'],
  ['Seen [1, 2, 9] and [0].', 'Seen [1][2] and.'],
  ['Seen [1-999999999].', 'Seen [1][2].'],
  ['Seen [[99]7].', 'Seen.'],
  ['Seen [1] and [3', 'Seen [1] and'],
  ['<think>Perhaps\n[2]</think>\nSeen [1].', 'Seen [1].'],
  ['<think>Perhaps', ''],
  ['It used example[.]com [2].', 'It used example[.]com [2].'],
])('with two items, %j becomes %j', (written, shown) => {
  expect(checkedText(written, 2)).toBe(shown);
});
