import { expect, test } from 'vitest';
import { withLabels } from './with-labels.ts';

const LABELS = { name: 'Product', otherNames: 'Other names', 'tiles.credit': 'Credit' };

test.each([
  ['name: must not be empty', 'Product: must not be empty'],
  ['otherNames.3: too long; tiles.credit: too long', 'Other names: too long; Credit: too long'],
  ['constructor: not a field', 'constructor: not a field'],
  ['It needs a name: any will do.', 'It needs a name: any will do.'],
])('"%s" is shown as "%s"', (message, shown) => {
  expect(withLabels(message, LABELS)).toBe(shown);
});
