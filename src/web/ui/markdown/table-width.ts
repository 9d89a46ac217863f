import type { Nodes, Table } from 'mdast';

/** Anything longer is an address or a hash, which may be broken anywhere. */
const LONGEST_WORD = 24;
/** A cell's padding, counted in letters. */
const PADDING = 2;
/** With more letters across, the type on an A4 page would be under 7 points. */
const MOST_LETTERS_ON_PAPER = 115;

function textOf(node: Nodes): string {
  if ('children' in node) return node.children.map(textOf).join('');
  return 'value' in node ? node.value : '';
}

function longestWord(cell: Nodes): number {
  return textOf(cell)
    .split(/\s+/)
    .reduce((most, { length }) => Math.max(most, length), 0);
}

/** Paper can't scroll, so the style sheet is told how many letters wide a table is when no word is split. */
export function measureTable(table: Table): void {
  const headings = table.children[0]?.children.map(textOf) ?? [];
  const cells = table.children.flatMap((row) =>
    row.children.map((cell, column) => ({ cell, column, longest: longestWord(cell) })),
  );
  const widths = headings.map(() => 0);
  for (const { column, longest } of cells) widths[column] = Math.max(widths[column] ?? 0, longest);
  const letters = widths.reduce((sum, width) => sum + Math.min(width, LONGEST_WORD) + PADDING, 0);
  const isTooWide = letters > MOST_LETTERS_ON_PAPER;

  table.data = { hProperties: { style: `--letters: ${letters}`, dataTooWide: isTooWide || undefined } };
  for (const { cell, column, longest } of cells) {
    const dataHeading = isTooWide ? headings[column] : undefined;
    cell.data = { hProperties: { dataHeading, dataLong: longest > LONGEST_WORD || undefined } };
  }
}
