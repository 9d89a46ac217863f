import type { SpreadsheetImport } from '#shared/api/imports.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { checkWatch } from '../watchlist/index.ts';
import type { Draft } from './layouts/layout.ts';
import { layoutOf } from './layouts/layouts.ts';
import type { Plan } from './plan.ts';

const ROWS_SHOWN = 20;

/** The first good rows, in the form in which they are stored. */
export function previewOf(
  collection: WatchCollection,
  drafts: Draft[],
  { steps, faults }: Plan,
): SpreadsheetImport['preview'] {
  const faulty = new Set(faults.map(({ row }) => row));
  const shown = drafts.filter(({ row }) => !faulty.has(row)).slice(0, ROWS_SHOWN);
  return shown.map(({ row, fields, city }) => {
    const planned = steps.find((step) => step.row === row)?.after.watch;
    const { watch } = checkWatch(collection, { ...planned, ...fields, id: '' });
    const found = city ? { [collection === 'trips' ? 'place' : 'city']: city } : {};
    const cells = Object.entries({ ...layoutOf(collection).write(watch)[0], ...found });
    return { row, values: Object.fromEntries(cells.map(([field, cell]) => [field, String(cell ?? '')])) };
  });
}
