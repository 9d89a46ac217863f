import type { Fields } from '#shared/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { keyOf, nameKey, productKey } from '../../stored-form.ts';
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
  keyIn: (watch: Fields) => string,
  looser: Likeness[] = [],
): Identity {
  return {
    namedBy,
    gather: ({ drafts }, stored) => gatherBy(drafts, stored, namedBy, ({ fields }) => keyIn(fields)),
    likenesses: [{ keysOf: (watch) => [keyIn(watch)], takesFirst: true }, ...looser],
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

/** For a kind that has no likenesses of its own: a row is the watch that has its key. */
export function plainIdentity(collection: WatchCollection): Identity {
  const required = Object.entries(WATCH_KINDS[collection].columns).filter(([, column]) => column.required);
  return keyedIdentity(
    required.map(([field]) => field),
    (watch) => keyOf(collection, watch),
  );
}
