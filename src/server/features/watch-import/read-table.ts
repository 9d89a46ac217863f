import { inBatches } from '#server/platform/batches.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { DateOrder } from '#shared/api/imports.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { loadGazetteer } from '../places/index.ts';
import { dateOrderOf } from './cells/days.ts';
import { decimalMarkOf } from './cells/numbers.ts';
import type { Header } from './header.ts';
import type { Cells, Column, Conventions, Draft, Layout } from './layouts/layout.ts';
import { MAX_ROWS, type Row, type Sheet, tooManyRows } from './spreadsheet/sheet.ts';

/** How people and formulas say that there is nothing. A bare NA is Namibia. */
const NOTHING = /^(#?n\/a|[-–—]+|null)$/i;

const FORMULA_ERROR = /^#(ref!|value!|name\?|div\/0!|num!|null!|spill!)$/i;
const SUM = /^((grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal):? ?\(?\d*\)?$/iu;

export interface Fault {
  row: number;
  refusal: Refusal;
}

export interface Table {
  drafts: Draft[];
  faults: Fault[];
}

export function faultOf(row: number, error: unknown): Fault {
  if (error instanceof Refusal) return { row, refusal: error };
  throw error;
}

/** Each row below the header becomes a draft or a fault. */
export async function readTable<Name extends WatchCollection>(
  sheet: Sheet,
  header: Header,
  layout: Layout<Name>,
  dateOrder: DateOrder | undefined,
): Promise<Table & { failed: Cells[] }> {
  const headings = header.cells.join('\t');
  // A printed or pasted list repeats its headings.
  const rows = sheet.rows.filter(
    ({ number, cells }) => number > header.number && cells.join('\t') !== headings,
  );
  if (rows.length > MAX_ROWS) throw tooManyRows();
  const conventions = await conventionsOf({ ...sheet, rows }, header, dateOrder);
  const required = Object.entries(layout.columns).filter(([, column]) => column.required);

  const drafts: Draft[] = [];
  const faults: Fault[] = [];
  const failed: Cells[] = [];
  for await (const batch of inBatches(rows, 200)) {
    for (const row of batch) {
      const cells = cellsOf(row, header);
      try {
        if (!sheet.workbookEpoch) checkWidth(row, header);
        if (row === rows.at(-1)) checkNotSum(row, cells);
        checkFormulas(cells, layout.columns);
        const missing = required.find(([field]) => !cells[field]);
        if (missing) throw new Refusal('invalid', `${missing[1].label} is empty.`);
        drafts.push({ row: row.number, cells, ...layout.read(cells, conventions) });
      } catch (error) {
        faults.push(faultOf(row.number, error));
        failed.push(cells);
      }
    }
  }
  return { drafts, faults, failed };
}

async function conventionsOf(
  { rows, workbookEpoch }: Sheet,
  header: Header,
  dateOrder: DateOrder | undefined,
): Promise<Conventions> {
  const valuesOf = (...fields: string[]): string[] =>
    header.fields.flatMap((field, index) =>
      field && fields.includes(field) ? rows.map(({ cells }) => cells[index] ?? '') : [],
    );
  return {
    workbookEpoch,
    dateOrder: dateOrder ?? dateOrderOf(valuesOf('from', 'to')),
    decimalMark: decimalMarkOf(valuesOf('latitude', 'longitude')),
    headings: cellsOf(header, header),
    gazetteer: await loadGazetteer(),
  };
}

function cellsOf({ cells }: Row, { fields }: Header): Cells {
  const byField: Cells = {};
  for (const [index, field] of fields.entries()) {
    const cell = cells[index];
    if (field && cell && !NOTHING.test(cell)) byField[field] = cell;
  }
  return byField;
}

/** A separator inside a cell, left without quotation marks, moves every later cell into the wrong column. */
function checkWidth({ cells }: Row, header: Header): void {
  if (header.number === 0 || !cells.slice(header.cells.length).some(Boolean)) return;
  throw new Refusal(
    'invalid',
    'The row has more cells than there are headings. Put quotation marks around a cell that holds the separator.',
  );
}

/** It is reported, not passed over, since a company may be called Total. */
function checkNotSum(row: Row, cells: Cells): void {
  const label = row.cells.find(Boolean) ?? '';
  const saysMore = Object.values(cells).some((cell = '') => cell !== label && /\p{L}/u.test(cell));
  if (!SUM.test(label) || saysMore) return;
  throw new Refusal(
    'invalid',
    `"${label}" in the last row looks like a sum, and is left out. If it is a name, move the row up.`,
  );
}

function checkFormulas(cells: Cells, columns: Record<string, Column>): void {
  for (const [field, cell = ''] of Object.entries(cells)) {
    if (FORMULA_ERROR.test(cell))
      throw new Refusal('invalid', `${columns[field]?.label} is ${cell}, a formula's error.`);
  }
}
