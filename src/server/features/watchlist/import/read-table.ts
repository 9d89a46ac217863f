import { inSlices } from '#server/platform/pacing.ts';
import { loadGazetteer } from '#server/platform/places/gazetteer.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { DateOrder } from '#shared/api/imports.ts';
import { LEFT_OUT } from '#shared/spreadsheets.ts';
import type { Column, WatchCollection } from '#shared/watches/kinds.ts';
import { dateOrderOf } from './cells/days.ts';
import { decimalMarkOf } from './cells/numbers.ts';
import type { SheetChoice } from './choose-sheets.ts';
import type { Header } from './header.ts';
import type { Cells, Conventions, Draft, Layout, Origin } from './layouts/layout.ts';
import { otherColumnsOf, unreadCells } from './other-columns.ts';
import { MAX_ROWS, type Row, type Sheet, tooManyRows } from './spreadsheet/sheet.ts';

/** How people and formulas say that there is nothing. A bare NA is Namibia. */
const NOTHING = /^(#?n\/a|[-–—]+|null)$/i;

const FORMULA_ERROR = /^#(ref!|value!|name\?|div\/0!|num!|null!|spill!)$/i;
const SUM = /^((grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal):? ?\(?\d*\)?$/iu;

export interface Fault {
  at: Origin;
  refusal: Refusal;
}

export interface Table {
  drafts: Draft[];
  faults: Fault[];
  /** The cells of the rows that could not be read. */
  failed: Cells[];
}

export function faultOf(at: Origin, error: unknown): Fault {
  if (error instanceof Refusal) return { at, refusal: error };
  throw error;
}

/** The rows below the headings. A printed or pasted list repeats them, and so do headings that are merged down. */
export function bodyOf({ sheet, header }: SheetChoice): Row[] {
  const isHeadings = ({ cells }: Row): boolean =>
    header.fields.some(Boolean) &&
    header.fields.every((field, index) => !field || (cells[index] ?? '') === header.cells[index]);
  return sheet.rows.filter((row) => row.number > header.number && !isHeadings(row));
}

/** Each row of the sheets becomes a draft or a fault. */
export async function readTable<Name extends WatchCollection>(
  sheets: SheetChoice[],
  layout: Layout<Name>,
  dateOrder: DateOrder | undefined,
): Promise<Table> {
  for (const { sheet } of sheets) if (sheet.refusal) throw sheet.refusal;
  const bodies = sheets.map((choice) => ({ ...choice, rows: bodyOf(choice) }));
  if (bodies.reduce((sum, { rows }) => sum + rows.length, 0) > MAX_ROWS) throw tooManyRows();
  const required = Object.entries(layout.columns).filter(([, column]) => column.required);

  const table: Table = { drafts: [], faults: [], failed: [] };
  for (const { sheet, sheetNumber, header, rows } of bodies) {
    const conventions = await conventionsOf({ ...sheet, rows }, header, dateOrder);
    const extraIn = otherColumnsOf(header, layout.columns);
    for await (const row of inSlices(rows)) {
      const at = { sheet: sheet.name, sheetNumber, row: row.number };
      const cells = cellsOf(row, header);
      try {
        if (!sheet.workbookEpoch) checkWidth(row, header);
        if (row === rows.at(-1)) checkNotSum(row, cells);
        checkNotTitle(row, header);
        checkFormulas(cells, layout.columns);
        const missing = required.find(([field]) => !cells[field]);
        if (missing) throw new Refusal('invalid', `${missing[1].label} is empty.`);
        const reading = layout.read(cells, conventions);
        const extra = { ...unreadCells(cells, reading, conventions, layout.columns), ...extraIn(row) };
        if (Object.keys(extra).length > 0) reading.fields.extra = extra;
        table.drafts.push({ at, cells, ...reading });
      } catch (error) {
        table.faults.push(faultOf(at, error));
        table.failed.push(cells);
      }
    }
  }
  return table;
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

/** A cell that is merged across counts for each field, as "Singapore" does under City and Country. */
function cellsOf({ cells, spans }: Row, { fields }: Header): Cells {
  const byField: Cells = {};
  for (const [index, field] of fields.entries()) {
    if (!field || field === LEFT_OUT) continue;
    const cell = cells[spans?.find(([first, last]) => first < index && index <= last)?.[0] ?? index];
    if (cell && !NOTHING.test(cell)) byField[field] = cell;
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

/** Such as "Europe" above the European rows. */
function checkNotTitle({ cells, spans }: Row, header: Header): void {
  const [first = 0, last = 0] = spans?.[0] ?? [];
  const covered = header.cells.slice(first, last + 1).filter(Boolean).length;
  if (covered < 2 || cells.filter(Boolean).length > 1) return;
  throw new Refusal(
    'invalid',
    `"${cells[first]}" is merged across the table like a title, and is left out. If it is a name, unmerge it.`,
  );
}

function checkFormulas(cells: Cells, columns: Record<string, Column>): void {
  for (const [field, cell = ''] of Object.entries(cells)) {
    if (FORMULA_ERROR.test(cell) && !columns[field]?.keptIfUnread)
      throw new Refusal('invalid', `${columns[field]?.label} is ${cell}, a formula's error.`);
  }
}
