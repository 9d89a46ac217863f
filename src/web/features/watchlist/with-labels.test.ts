import { expect, test } from 'vitest';
import { withLabels } from './with-labels.ts';

const FIELDS = [
  { name: 'name', label: 'Product' },
  { name: 'otherNames', label: 'Other names' },
];

test.each([
  ['name: must not be empty', 'Product: must not be empty'],
  ['otherNames.3: too long; radiusKm: too small', 'Other names: too long; Radius (km): too small'],
  ['legs.1.to: must not be before the first day', 'Leg 2, Last day: must not be before the first day'],
  ['legs: too many', 'Legs: too many'],
  ['constructor: not a field', 'constructor: not a field'],
  ['The server could not be reached.', 'The server could not be reached.'],
])('"%s" is shown as "%s"', (message, shown) => {
  expect(withLabels(message, FIELDS)).toBe(shown);
});
