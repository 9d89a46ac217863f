import { Refusal } from '#server/platform/refusal.ts';
import type { SpreadsheetOptions } from '#shared/api/imports.ts';
import { WATCH_COLLECTIONS, type WatchCollection } from '#shared/watches/kinds.ts';
import { type Header, headerOf, headingKey, missingColumns } from './header.ts';
import { layoutOf } from './layouts/layouts.ts';
import type { Sheet } from './spreadsheet/sheet.ts';

export interface SheetChoice {
  sheet: Sheet;
  /** Its place in the workbook, from 1. */
  sheetNumber: number;
  header: Header;
  /** Why it is not imported. */
  reason: string | undefined;
}

/**
 * Says of every sheet whether it is imported. The main one is named after the list, or else has the most known headings.
 * The user's `mapping` and `headerRow` hold for it, and for the sheets that have the same headings.
 */
export function chooseSheets(
  collection: WatchCollection,
  sheets: Sheet[],
  options: SpreadsheetOptions,
): { main: SheetChoice; all: SheetChoice[] } {
  const { columns } = layoutOf(collection);
  const unknown = options.sheet?.find((wanted) => !sheets.some(({ name }) => name === wanted));
  if (unknown !== undefined) throw new Refusal('invalid', `sheet: the file has no sheet "${unknown}"`);

  const mainSheet = mainSheetOf(collection, sheets, options.sheet);
  const mainHeader = headerOf(mainSheet.rows, columns, options);
  const main = {
    sheet: mainSheet,
    sheetNumber: sheets.indexOf(mainSheet) + 1,
    header: mainHeader,
    reason: undefined,
  };

  const all = sheets.map((sheet, index): SheetChoice => {
    if (sheet === mainSheet) return main;
    const header = sameHeaderIn(sheet, mainHeader, options) ?? headerOf(sheet.rows, columns, {});
    const missing = missingColumns(header, columns).join(', ');
    const choice = { sheet, sheetNumber: index + 1, header };
    if (sheet.rows.length === 0) return { ...choice, reason: sheet.refusal?.message ?? 'It is empty.' };
    if (options.sheet && !isAmong(sheet, options.sheet)) return { ...choice, reason: 'It was not chosen.' };
    if (!options.sheet && sheet.isHidden) return { ...choice, reason: 'It is hidden.' };
    if (missing) return { ...choice, reason: `No column was recognised as ${missing}.` };
    return { ...choice, reason: options.sheet ? undefined : misfitOf(collection, choice, main) };
  });
  return { main, all };
}

function isAmong({ name }: Sheet, chosen: string[]): boolean {
  return name !== undefined && chosen.includes(name);
}

function mainSheetOf(collection: WatchCollection, sheets: Sheet[], chosen: string[] | undefined): Sheet {
  const open = sheets.filter((sheet) => (chosen ? isAmong(sheet, chosen) : !sheet.isHidden));
  const ranked = open
    .filter(({ rows }) => rows.length > 0)
    .map((sheet) => {
      const list = listNamedBy(sheet);
      const rating = ratingOf(collection, sheet);
      const isNamed = sheet.name?.trim().toLowerCase() === collection || (list === collection && rating > 0);
      return { sheet, naming: isNamed ? 1 : -Number(list !== undefined), rating };
    })
    .sort(
      (one, other) =>
        Number(other.naming > 0) - Number(one.naming > 0) ||
        Math.sign(other.rating) - Math.sign(one.rating) ||
        other.naming - one.naming ||
        other.rating - one.rating,
    );
  if (ranked[0]) return ranked[0].sheet;
  const hidden = sheets.find(({ isHidden, rows }) => isHidden && rows.length > 0);
  const message = hidden
    ? `The file is empty but for hidden sheets, such as "${hidden.name}". Unhide the one to import.`
    : 'The file is empty.';
  throw (
    open.find(({ refusal }) => refusal)?.refusal ??
    new Refusal('unreadable', chosen ? 'The sheet is empty.' : message)
  );
}

/** "Suppliers" and "Sites, Asia" name a list. */
function listNamedBy({ name = '' }: Sheet): WatchCollection | undefined {
  const words = name.toLowerCase().split(/[^a-z]+/);
  return WATCH_COLLECTIONS.find((list) => words.includes(list));
}

/** How many of a sheet's headings a list knows, or 0 if the sheet lacks what the list needs. */
function ratingOf(collection: WatchCollection, { rows }: Sheet): number {
  const { columns, tellingFields } = layoutOf(collection);
  const header = headerOf(rows, columns, {});
  const isTelling = tellingFields?.some((field) => header.fields.includes(field)) ?? true;
  // Any table may have an owner.
  const known = header.fields.filter((field) => field && field !== 'owner');
  return isTelling && missingColumns(header, columns).length === 0 ? known.length : 0;
}

function sameHeaderIn({ rows }: Sheet, main: Header, options: SpreadsheetOptions): Header | undefined {
  if (main.number === 0) return options.sheet && main;
  const keyOf = (cells: string[]): string => cells.map(headingKey).join('\t').trimEnd();
  const wanted = keyOf(main.cells);
  const row = rows.slice(0, main.number + 5).find(({ cells }) => keyOf(cells) === wanted);
  return row && { ...row, fields: main.fields };
}

/** Most tables have a "Name", so that alone doesn't make a sheet of contacts one of suppliers. */
function misfitOf(
  collection: WatchCollection,
  { sheet, header }: Omit<SheetChoice, 'reason'>,
  main: SheetChoice,
): string | undefined {
  const named = listNamedBy(sheet);
  if (named && named !== collection) return `It is named after the ${named}.`;
  if (named || header.fields === main.header.fields) return undefined;

  const leadOver = (other: WatchCollection, over: Sheet): number =>
    ratingOf(other, over) - ratingOf(collection, over);
  const better = WATCH_COLLECTIONS.find(
    (other) => leadOver(other, sheet) > Math.max(0, leadOver(other, main.sheet)),
  );
  if (better) return `Its columns are those of ${better}.`;

  const headings = header.cells.filter(Boolean).map(headingKey);
  const mainHeadings = new Set(main.header.cells.map(headingKey));
  const isAlike = 2 * headings.filter((heading) => mainHeadings.has(heading)).length > headings.length;
  const rating = ratingOf(collection, sheet);
  const isOnlyName =
    rating === 1 && headingKey(header.cells[header.fields.findIndex(Boolean)] ?? '') === 'name';
  return isAlike || (rating > 0 && !isOnlyName) ? undefined : `Its columns are not those of ${collection}.`;
}
