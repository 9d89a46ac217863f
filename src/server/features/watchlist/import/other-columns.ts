import { type Fields, isFields } from '#shared/fields.ts';
import { columnLetter } from '#shared/spreadsheets.ts';
import { type Extra, extraOf } from '#shared/watches/fields.ts';
import type { Column } from '#shared/watches/kinds.ts';
import { nameKey } from '../stored-form.ts';
import type { Header } from './header.ts';
import type { Cells, Conventions, Reading } from './layouts/layout.ts';
import { cleaned, MAX_COLUMNS, type Row } from './spreadsheet/sheet.ts';

const LONGEST_HEADING = 300;
/** All that Excel takes in one cell. */
const LONGEST_JOINED = 32_767;
const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** Gives a row's other columns. One without a heading is "Column F", and a second "Notes" is "Notes (2)". */
export function otherColumnsOf(header: Header, columns: Record<string, Column>): (row: Row) => Extra {
  const taken = new Set<string>();
  const headings = Array.from({ length: MAX_COLUMNS }, (_, index) => {
    const field = header.fields[index];
    if (field && !columns[field]?.kept) return undefined;
    const written = header.cells[index]?.slice(0, LONGEST_HEADING) || `Column ${columnLetter(index)}`;
    let heading = written;
    for (let count = 2; taken.has(heading); count++) heading = `${written} (${count})`;
    taken.add(heading);
    return heading;
  });
  return ({ cells }) =>
    Object.fromEntries(
      cells.flatMap((cell, index) => (cell && headings[index] ? [[headings[index], cell]] : [])),
    );
}

/** The cells that are kept among the other columns because their field could not take them. */
export function unreadCells(
  cells: Cells,
  { fields }: Reading,
  { headings }: Conventions,
  columns: Record<string, Column>,
): Extra {
  return Object.fromEntries(
    Object.entries(cells).flatMap(([field, cell]) => {
      const { keptIfUnread, label } = columns[field] ?? {};
      const heading = (headings[field] ?? label)?.slice(0, LONGEST_HEADING);
      return keptIfUnread && !(field in fields) ? [[heading, cell]] : [];
    }),
  );
}

/** The other columns of rows that make one watch. Differing cells are listed, as an inventory's versions are. */
export function joinedExtra(rows: Fields[]): { extra?: Extra } {
  const values = new Map<string, Set<string>>();
  for (const [heading, value] of rows.flatMap((fields) => Object.entries(extraOf(fields))))
    values.set(heading, (values.get(heading) ?? new Set<string>()).add(value));
  if (values.size === 0) return {};
  return { extra: Object.fromEntries([...values].map(([heading, all]) => [heading, listOf([...all])])) };
}

/** Sorted, so that the rows' order makes no difference. */
function listOf(values: string[]): string {
  const listed = values.sort(inOrder).join('; ');
  if (values.length === 1 || listed.length <= LONGEST_JOINED) return listed;
  const ending = `; and more, ${values.length} in all`;
  return listed.slice(0, listed.lastIndexOf('; ', LONGEST_JOINED - ending.length)) + ending;
}

/** The stored `extra` with a row's laid over it. "TIER" is the stored "Tier", and what reads the same stays as it is. */
export function revisedExtra(before: Fields, extra: Extra): Fields {
  const stored = new Map(Object.entries(isFields(before.extra) ? before.extra : {}));
  const keyOf = (heading: string): string => nameKey(cleaned(heading));
  const headings = new Map([...stored.keys()].map((heading) => [keyOf(heading), heading]));
  for (const [written, value] of Object.entries(extra)) {
    const alike = stored.has(written) ? written : headings.get(keyOf(written));
    const heading = alike === undefined || Object.hasOwn(extra, alike) ? written : alike;
    if (cleaned(String(stored.get(heading) ?? '')) !== value) stored.set(heading, value);
  }
  return Object.fromEntries(stored);
}
