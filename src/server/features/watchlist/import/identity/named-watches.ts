import type { Fields } from '#shared/fields.ts';
import { keywordKey, nameKey, productKey } from '../../stored-form.ts';
import {
  addedUnlessTold,
  byName,
  endsOf,
  gatherBy,
  hasMistypedName,
  type Identity,
  isMistyped,
} from './identity.ts';
import type { Likeness } from './pairing.ts';

/** For watches that are the same when a key is. */
function keyedIdentity(
  namedBy: string[],
  keyOf: (watch: Fields) => string,
  looser: Likeness[] = [],
): Identity {
  return {
    namedBy,
    gather: ({ drafts }, stored) => gatherBy(drafts, stored, namedBy, ({ fields }) => keyOf(fields)),
    likenesses: [{ keysOf: (watch) => [keyOf(watch)], takesFirst: true }, ...looser],
  };
}

export const productIdentity: Identity = keyedIdentity(['vendor', 'name'], productKey, [
  { keysOf: byName, holds: ({ fields }) => !fields.vendor },
  { keysOf: byName, holds: (_, stored) => !stored.vendor, renames: true },
  {
    keysOf: byName,
    holds: ({ fields }, stored) => isMistyped(fields.vendor, stored.vendor),
    renames: true,
    warns: true,
  },
  { keysOf: byName, doubt: addedUnlessTold('It has the same name, and another vendor.') },
  {
    keysOf: ({ vendor, name }) => endsOf(name).map((end) => `${nameKey(vendor)}\n${end}`),
    holds: hasMistypedName,
    doubt: addedUnlessTold('It has the same vendor, and nearly the same name.'),
  },
]);

export const countryIdentity: Identity = keyedIdentity(['country'], ({ country }) => String(country));
export const keywordIdentity: Identity = keyedIdentity(['keyword'], keywordKey);
