import { Refusal } from '#server/platform/refusal.ts';
import { MAX_COLUMNS, type Row } from './sheet.ts';

/** Ranges never overlap in a sound workbook, so it stays far below this. */
const MAX_MERGED_CELLS = 5_000_000;

/** 'C7' gives column 2 and row 7. */
export function positionOf(reference: string): { column: number; row: number } {
  const letters = [...reference.replace(/[^A-Z]/g, '')];
  return {
    column: letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    row: Number(reference.replace(/\D/g, '')),
  };
}

/**
 * A workbook has a merged range's text only in its first cell. This copies it down to the rows that hold something else.
 * What merging across means depends on the headings, so that is only noted.
 */
export function fillMergedCells(rows: Row[], ranges: string[]): void {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  const lastRow = rows.at(-1)?.number ?? 0;
  let visited = 0;
  for (const range of ranges) {
    const [first, last = first] = range.split(':').map(positionOf);
    const text = first && byNumber.get(first.row)?.cells[first.column];
    if (!first || !last || !text) continue;
    for (let number = first.row; number <= Math.min(last.row, lastRow); number++) {
      if (++visited > MAX_MERGED_CELLS)
        throw new Refusal('too-large', 'The sheet has too many merged cells. Unmerge them.');
      const row = byNumber.get(number);
      if (!row) continue;
      while (row.cells.length < first.column) row.cells.push('');
      row.cells[first.column] = text;
      if (last.column <= first.column) continue;
      row.spans ??= [];
      row.spans.push([first.column, Math.min(last.column, MAX_COLUMNS)]);
    }
  }
}
