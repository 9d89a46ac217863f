import { Refusal } from '#server/platform/refusal.ts';
import type { SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { allWatches, type Watchlist } from '../watchlist/index.ts';
import { carryOut, countsOf } from './carry-out.ts';
import { type Header, headerOf, rateTable } from './header.ts';
import type { Column } from './layouts/layout.ts';
import { layoutOf } from './layouts/layouts.ts';
import { type Plan, planImport } from './plan.ts';
import { previewOf } from './preview.ts';
import { readTable } from './read-table.ts';
import { readSheet } from './spreadsheet/read-sheet.ts';
import { type Sheet, TOP_ROWS } from './spreadsheet/sheet.ts';

const PROBLEMS_LISTED = 1000;

export async function importWatches(
  watchlist: Watchlist,
  collection: WatchCollection,
  file: Buffer,
  options: SpreadsheetOptions & { dryRun: boolean },
): Promise<SpreadsheetImport> {
  const layout = layoutOf(collection);
  const sheet = await readSheet(file, {
    name: collection,
    rate: (rows) => rateTable(rows, layout.columns),
    encoding: options.encoding,
  });
  if (sheet.rows.length === 0) throw new Refusal('unreadable', 'The file is empty.');
  const header = headerOf(sheet.rows, layout.columns, options);
  const mapping = mappingOf(sheet, header, layout.columns);

  const refusal = missingColumns(header, layout.columns);
  if (refusal && !options.dryRun) throw refusal;
  // A preview still lists the columns, so that the user can say what they are.
  if (refusal)
    return {
      ...summaryOf({ steps: [], faults: [{ row: header.number || 1, refusal }] }),
      ...mapping,
      preview: [],
    };

  const { drafts, faults, failed } = await readTable(sheet, header, layout, options.dateOrder);
  const gathered = layout.gather?.(drafts, failed) ?? drafts;
  const plan = await planImport(collection, gathered, await allWatches(watchlist.db, collection));
  const whole = { steps: plan.steps, faults: [...faults, ...plan.faults] };
  const summary = summaryOf(options.dryRun ? whole : await carryOut(watchlist, collection, whole));
  return { ...summary, ...mapping, preview: previewOf(collection, drafts, plan) };
}

type Mapping = Pick<SpreadsheetImport, 'headerRow' | 'columns' | 'fields'>;

function mappingOf({ rows }: Sheet, header: Header, columns: Record<string, Column>): Mapping {
  const widths = [header, ...rows.slice(0, TOP_ROWS)].map(({ cells }) => cells.findLastIndex(Boolean) + 1);
  return {
    headerRow: header.number,
    columns: Array.from({ length: Math.max(...widths) }, (_, index) => ({
      heading: header.cells[index] ?? '',
      field: header.fields[index] ?? null,
    })),
    fields: Object.entries(columns).map(([field, { label, required = false }]) => ({
      field,
      label,
      required,
    })),
  };
}

function missingColumns({ fields }: Header, columns: Record<string, Column>): Refusal | undefined {
  const missing = Object.entries(columns).filter(
    ([field, { required }]) => required && !fields.includes(field),
  );
  if (missing.length === 0 && fields.some(Boolean)) return undefined;
  const labels = missing.map(([, { label }]) => label).join(', ') || 'Name';
  return new Refusal(
    'unreadable',
    `No column was recognised as ${labels}. Add the heading, or choose the column.`,
  );
}

function summaryOf({ steps, faults }: Plan): Omit<SpreadsheetImport, keyof Mapping | 'preview'> {
  const listed = faults.toSorted((one, other) => one.row - other.row).slice(0, PROBLEMS_LISTED);
  return {
    ...countsOf({ steps, faults }),
    problems: listed.map(({ row, refusal }) => ({ row, message: refusal.message })),
    problemCount: faults.length,
    needsDateOrder: faults.some(({ refusal }) => refusal.details.needsDateOrder),
  };
}
