import { type Fields, isFields } from '#shared/fields.ts';
import { extraOf, ownerOf } from '#shared/watches/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { tierOf } from '#shared/watches/tiers.ts';
import { headingKey } from './header.ts';
import type { Draft } from './layouts/layout.ts';

/*
 * Companies' lists hold all sorts of things under "Owner" and "Tier", and a row is worth watching whatever they hold.
 * So a cell that is understood fills the field, and any other is kept among the other columns.
 */

type Values = Record<string, string | number | undefined>;

/** The kind's lenient fields, read from a row's cells or from a stored watch. Undefined where not understood. */
export function lenientValues(collection: WatchCollection, from: Fields): Values {
  const hasTier = 'tier' in WATCH_KINDS[collection].columns;
  return { ...(hasTier && { tier: tierOf(from)?.tier }), owner: ownerOf(from) };
}

export function unreadWarnings(collection: WatchCollection, { cells, fields }: Draft): string[] {
  return Object.entries(WATCH_KINDS[collection].columns).flatMap(([field, { label, keptIfUnread }]) =>
    keptIfUnread && cells[field] && fields[field] === undefined
      ? `${label} "${cells[field]}" ${keptIfUnread}. It is kept among the other columns.`
      : [],
  );
}

/** The stored `extra` without what an earlier import left there, and the row now gives as a field. */
export function withoutMovedColumns(collection: WatchCollection, stored: Fields, row: Fields): unknown {
  if (!isFields(stored.extra)) return stored.extra;
  const lenient = Object.entries(WATCH_KINDS[collection].columns).filter(
    ([field, { keptIfUnread }]) => keptIfUnread && field in row,
  );
  const hasMoved = ([heading, text]: [string, unknown]): boolean =>
    lenient.some(
      ([field, { headings }]) =>
        lenientValues(collection, { [field]: text })[field] !== undefined &&
        !Object.hasOwn(extraOf(row), heading) &&
        headings.split(',').map(headingKey).includes(headingKey(heading)),
    );
  return Object.fromEntries(Object.entries(stored.extra).filter((column) => !hasMoved(column)));
}
