import { expect, test } from 'vitest';
import { reasonUnderTitle } from './reason-under-title.ts';

test.each([
  ['Flood', 'Flood, 5 km from Depot', '5 km from Depot'],
  ['Flood', 'Flood in Peru, a watched country', 'In Peru, a watched country'],
  ['Flood', 'Flooding, 5 km from Depot', 'Flooding, 5 km from Depot'],
  ['Akira', 'Akira claims our supplier Akira', 'Akira claims our supplier Akira'],
])('under "%s", "%s" reads "%s"', (title, reason, shown) => {
  expect(reasonUnderTitle(reason, title)).toBe(shown);
});
