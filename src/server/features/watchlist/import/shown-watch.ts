import type { ImportQuestion } from '#shared/api/imports.ts';
import type { Fields } from '#shared/fields.ts';
import { extraOf } from '#shared/watches/fields.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { checkWatch } from '../stored-form.ts';
import { layoutOf } from './layouts/layouts.ts';

/** A watch in the cells that an export would give it. A trip's legs are lines in each. */
export function shownWatch(
  collection: WatchCollection,
  fields: Fields,
  city?: string,
): Pick<ImportQuestion, 'values' | 'extra'> {
  const { watch } = checkWatch(collection, { ...fields, id: '' });
  const { columns, write } = layoutOf(collection);
  const rows = write(watch);
  const values = Object.keys(rows[0] ?? {}).map((field) => {
    const cells = rows.map((row) => String(row[field] ?? ''));
    return [field, field in watch ? cells[0] : cells.join('\n')];
  });
  const found = city && rows.length === 1 ? { ['place' in columns ? 'place' : 'city']: city } : {};
  return { values: { ...Object.fromEntries(values), ...found }, extra: extraOf(watch) };
}

/** With what tells it from a namesake: '"Warehouse" (53.55, 9.99, Germany)'. */
export function describeWatch(collection: WatchCollection, stored: Fields): string {
  const kind = WATCH_KINDS[collection];
  const details = (kind.detailsOf?.(stored) ?? []).filter((detail) => (detail ?? '') !== '');
  return `"${kind.nameOf(stored)}"${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}
