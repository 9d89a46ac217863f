import type { Portal } from '#server/platform/portal.ts';
import type { Reader } from '#server/platform/reader.ts';
import { Refusal } from '#server/platform/refusal.ts';
import type { SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import type { Catalogue } from '../collection.ts';
import { allWatches } from '../store.ts';
import { carryOut } from './carry-out.ts';
import { chooseSheets } from './choose-sheets.ts';
import { missingColumns, rateTable } from './header.ts';
import { layoutOf } from './layouts/layouts.ts';
import { planImport } from './plan.ts';
import { readTable } from './read-table.ts';
import { reportOfFile, reportOfRows } from './report.ts';
import { readSpreadsheet } from './spreadsheet/read-spreadsheet.ts';

export async function importWatches(
  watchlist: Portal,
  reader: Reader,
  collection: WatchCollection,
  file: Buffer,
  options: SpreadsheetOptions & { dryRun: boolean },
  catalogue?: Catalogue,
): Promise<SpreadsheetImport> {
  const layout = layoutOf(collection);
  const { sheets, encoding } = await readSpreadsheet(file, {
    rate: (rows) => rateTable(rows, layout.columns),
    encoding: options.encoding,
  });
  const choice = chooseSheets(collection, sheets, options);
  const ofFile = { encoding, ...reportOfFile(choice, layout.columns) };

  const { sheet, sheetNumber, header } = choice.main;
  const missing = missingColumns(header, layout.columns).join(', ');
  if (missing) {
    const message = `No column was recognised as ${missing}. Add the heading, or choose the column.`;
    const refusal = new Refusal('unreadable', message);
    if (!options.dryRun) throw refusal;
    // A preview still lists the columns, so that the user can say what they are.
    const faults = [{ at: { sheet: sheet.name, sheetNumber, row: header.number || 1 }, refusal }];
    return { ...ofFile, ...reportOfRows(collection, [], { steps: [], faults, questions: [] }) };
  }

  const fitting = choice.all.filter(({ reason }) => !reason);
  const table = await readTable(fitting, layout, options.dateOrder);
  const stored = await allWatches(watchlist.db, reader, collection);
  const plan = await planImport(collection, table, stored, options);
  const done = options.dryRun ? plan : await carryOut(watchlist, collection, plan, stored);
  const report = { ...ofFile, ...reportOfRows(collection, table.drafts, done) };
  if (!catalogue || !options.dryRun) return report;

  const planned = plan.steps.map(({ after }) => after);
  return { ...report, withoutEntryCount: await catalogue.countWithoutEntry(watchlist.db, reader, planned) };
}
