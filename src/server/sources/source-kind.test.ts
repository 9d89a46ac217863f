import { expect, it } from 'vitest';
import { recognised } from './source-kind.ts';

const item = (key, problem) => ({ key, fields: {}, problem });

it('gives an item without a key a problem, unless it has one', () => {
  const { items } = recognised([item('a'), item(''), item('', 'No country.')], 'a list');
  expect(items.map(({ problem }) => problem)).toEqual([undefined, 'The item has no id.', 'No country.']);
});

it('takes a reply in which no item has a key for another format', () => {
  expect(() => recognised([item('')], 'a list')).toThrow('The reply is not a list.');
});
