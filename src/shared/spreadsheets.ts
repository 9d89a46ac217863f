/** In a `mapping`, a column that is neither read nor kept. */
export const LEFT_OUT = '-';

/** What becomes of a row that may be a stored watch: it updates that watch, is added beside it, or is left out. */
export const DECISIONS = ['update', 'add', 'skip'] as const;
export type Decision = (typeof DECISIONS)[number];

/** As a spreadsheet names them: A to Z, then AA. */
export function columnLetter(index: number): string {
  const before = index < 26 ? '' : columnLetter(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + (index % 26));
}
