import { Refusal } from '#server/platform/refusal.ts';
import type { SpreadsheetOptions } from '#shared/api/imports.ts';
import { LEFT_OUT } from '#shared/spreadsheets.ts';
import { fold } from '#shared/text.ts';
import type { Column } from '#shared/watches/kinds.ts';
import { type Row, TOP_ROWS } from './spreadsheet/sheet.ts';

type Columns = Record<string, Column>;

export interface Header extends Row {
  /** The field of each column, null for one of the other columns, or `LEFT_OUT`. */
  fields: (string | null)[];
}

/** The header as the user chose it, and otherwise as it is recognised. */
export function headerOf(rows: Row[], columns: Columns, { headerRow, mapping }: SpreadsheetOptions): Header {
  const row =
    headerRow === undefined
      ? likeliestHeader(rows, columns)
      : rows.find(({ number }) => number === headerRow);
  if (!row && headerRow) throw new Refusal('invalid', `headerRow: row ${headerRow} is empty`);
  const { number = 0, cells = [] } = row ?? {};
  if (mapping === undefined) return { number, cells, fields: fieldsOf(cells, columns) };

  const fields = mapping.split(',').map((field) => field.trim() || null);
  for (const [index, field] of fields.entries()) {
    if (field === null || field === LEFT_OUT) continue;
    if (!Object.hasOwn(columns, field))
      throw new Refusal('invalid', `mapping: "${field}" is not one of ${Object.keys(columns).join(', ')}`);
    if (fields.indexOf(field) < index)
      throw new Refusal('invalid', `mapping: two columns are both ${columns[field]?.label}`);
  }
  return { number, cells, fields };
}

/** The number of headings recognised, plus up to a half for the share of rows with the header's several columns. */
export function rateTable(rows: Row[], columns: Columns): number {
  const cells = likeliestHeader(rows, columns)?.cells ?? [];
  const top = rows.slice(0, TOP_ROWS);
  const alike = cells.length > 1 ? top.filter((row) => row.cells.length === cells.length).length : 0;
  return recognised(cells, columns) + alike / (2 * TOP_ROWS);
}

/** The labels of the columns without which no row can be read. */
export function missingColumns({ fields }: Header, columns: Columns): string[] {
  const missing = Object.entries(columns).filter(
    ([field, { required }]) => required && !fields.includes(field),
  );
  if (missing.length > 0) return missing.map(([, { label }]) => label);
  return fields.some((field) => field && field !== LEFT_OUT) ? [] : ['Name'];
}

function likeliestHeader(rows: Row[], columns: Columns): Row | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const counts = top.map(({ cells }) => recognised(cells, columns));
  const widths = top.map(({ cells }) => cells.filter(Boolean).length);
  const most = Math.max(...counts);
  if (most === 0) return top[widths.indexOf(Math.max(...widths))];
  const first = counts.indexOf(most);
  // A title such as "Suppliers" is a heading too, but then the real one follows it.
  return widths[first] === 1 && counts[first + 1] === most ? top[first + 1] : top[first];
}

function recognised(cells: string[], columns: Columns): number {
  return fieldsOf(cells, columns).filter(Boolean).length;
}

function fieldsOf(cells: string[], columns: Columns): (string | null)[] {
  const keys = cells.map(headingKey);
  const fields: (string | null)[] = cells.map(() => null);
  // In an export, a kept column such as "Company" must not take the place of our own "Name".
  const isExport = cells.includes(columns.id?.label ?? '');
  for (const [field, { label, headings }] of Object.entries(columns)) {
    const known = [...(isExport ? [label] : []), ...headings.split(',')];
    const places = known.map((heading) => keys.indexOf(headingKey(heading)));
    const place = places.find((index) => fields[index] === null);
    if (place !== undefined) fields[place] = field;
  }
  return fields;
}

/** Without case, accents, punctuation or a remark in brackets: "Radius (km)*" gives 'radius'. */
export function headingKey(heading: string): string {
  return fold(heading.slice(0, 300)).replace(/\(.*?\)|\[.*?\]|[^\p{L}\p{N}]/gu, '');
}
