import { expect, test } from 'vitest';
import { ApiError } from '../api/request.ts';
import { reasonOf } from './refusals.ts';

const LABELS = { name: 'Product', otherNames: 'Other names', 'legs.to': 'Last day' };

test.each([
  ['name', 'must not be empty', 'Product must not be empty.'],
  ['otherNames.3', 'must be text', 'Other names must be text.'],
  ['legs.1.to', 'must be a date', 'Last day must be a date.'],
  ['name', '"x" is not known.', 'Product: "x" is not known.'],
  ['references.0.sourceUrl', 'must be text', 'References 1, source url must be text.'],
  ['constructor', 'must be text', 'Constructor must be text.'],
])('a problem with %s that says "%s" is shown as "%s"', (field, message, shown) => {
  const error = new ApiError(400, 'invalid', `${field}: ${message}`, { problems: [{ field, message }] });
  expect(reasonOf(error, LABELS)).toBe(shown);
});

test('a refusal that names no field is shown as it is', () => {
  expect(reasonOf(new ApiError(403, 'forbidden', 'Only an admin may: ask one.'))).toBe(
    'Only an admin may: ask one.',
  );
});
