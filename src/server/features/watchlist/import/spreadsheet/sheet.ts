import { stripVTControlCharacters } from 'node:util';
import { Refusal } from '#server/platform/refusal.ts';

export const MAX_FILE_BYTES = 20 * 2 ** 20;
export const MAX_ROWS = 100_000;
export const MAX_COLUMNS = 500;
/** How many rows may stand above the headings. */
export const TOP_ROWS = 30;
/** Excel's last row. It may save empty rows down to there. */
const LAST_ROW = 2 ** 20;

export interface Row {
  /** As a spreadsheet shows it. */
  number: number;
  cells: string[];
  /** The first and last column of each cell that is merged across. Its text is in the first. */
  spans?: [number, number][];
}

export interface Sheet {
  /** The sheet of a CSV file has none. */
  name?: string;
  isHidden?: boolean;
  /** Why only its top rows could be read. That matters only if it is to be imported. */
  refusal?: Refusal;
  /** Only those that hold something. */
  rows: Row[];
  /** A workbook counts its dates in days from 1900 or 1904. A CSV file has none. */
  workbookEpoch?: 1900 | 1904;
}

export function tooManyRows(): Refusal {
  return new Refusal(
    'too-large',
    `The file has more than ${MAX_ROWS.toLocaleString('en')} rows. Split it into smaller files.`,
  );
}

/** Throws as soon as the sheet is sure to be too long. */
export function addRow(rows: Row[], number: number, written: string[]): void {
  const cells = written.slice(0, MAX_COLUMNS).map(cleaned);
  const isFence = /^```\w*$/.test(cells.join(''));
  if (cells.some(Boolean) && !isFence) rows.push({ number, cells });
  if (rows.length > MAX_ROWS + TOP_ROWS || number > LAST_ROW) throw tooManyRows();
}

/** Without invisible characters, and without the apostrophe that keeps a text from being taken for a formula. */
export function cleaned(cell: string): string {
  return stripVTControlCharacters(cell)
    .replace(/[\u200b\ufeff]|(?![\t\r\n])\p{Cc}/gu, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .replace(/^'(?=\s*[=+\-@＝＋－＠])/, '')
    .replace(/^="([^"]*)"$/, '$1')
    .normalize('NFC');
}
