import type { ImportQuestion } from '#shared/api/imports.ts';
import type { AnyWatch } from '#shared/api/watches.ts';
import { countryName } from '#shared/countries/countries.ts';
import type { Fields } from '#shared/fields.ts';
import { extraOf, watchName } from '#shared/watches/fields.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { checkWatch } from '../stored-form.ts';
import { layoutOf } from './layouts/layouts.ts';

/** A watch in the cells that an export would give it. A trip's legs are lines in each. */
export function shownWatch(
  collection: WatchCollection,
  fields: Fields,
  city?: string,
): Pick<ImportQuestion, 'values' | 'extra'> {
  const { watch } = checkWatch(collection, { ...fields, id: '' });
  const rows = layoutOf(collection).write(watch);
  const values = Object.keys(rows[0] ?? {}).map((field) => {
    const cells = rows.map((row) => String(row[field] ?? ''));
    return [field, field in watch ? cells[0] : cells.join('\n')];
  });
  const found = city && rows.length === 1 ? { [collection === 'trips' ? 'place' : 'city']: city } : {};
  return { values: { ...Object.fromEntries(values), ...found }, extra: extraOf(watch) };
}

/** With what tells it from a namesake: '"Warehouse" (53.55, 9.99, Germany)'. */
export function describeWatch(collection: WatchCollection, stored: Fields): string {
  const any = { collection, watch: stored } as AnyWatch;
  const details = detailsOf(any).filter((detail) => (detail ?? '') !== '');
  return `"${watchName(any)}"${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

function detailsOf({ collection, watch }: AnyWatch): unknown[] {
  switch (collection) {
    case 'sites':
      return [watch.latitude, watch.longitude, watch.country && countryName(watch.country)];
    case 'trips':
      return [`${watch.legs[0]?.from} to ${watch.legs.at(-1)?.to}`];
    case 'suppliers':
      return [watch.domain];
    default:
      return [];
  }
}
