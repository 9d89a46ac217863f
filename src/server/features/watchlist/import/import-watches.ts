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

interface WatchImport {
  collection: WatchCollection;
  file: Buffer;
  options: SpreadsheetOptions & { dryRun: boolean };
  /** With it, a preview counts the watches that match no entry. */
  catalogue?: Catalogue;
}

export async function importWatches(
  portal: Portal,
  reader: Reader,
  given: WatchImport,
): Promise<SpreadsheetImport> {
  const report = await readAndStore(portal, reader, given);
  // The file's rows are out of memory by now, which leaves room for the matcher to grow.
  if (!given.options.dryRun) await portal.onWatchesSaved();
  return report;
}

async function readAndStore(
  portal: Portal,
  reader: Reader,
  { collection, file, options, catalogue }: WatchImport,
): Promise<SpreadsheetImport> {
  const layout = layoutOf(collection);
  // Most processes never read a spreadsheet, so its libraries are loaded on first use.
  const { readSpreadsheet } = await import('./spreadsheet/read-spreadsheet.ts');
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
  const stored = await allWatches(portal.db, reader, collection);
  const plan = await planImport(collection, table, stored, options);
  const done = options.dryRun ? plan : await carryOut(portal, collection, plan, stored);
  const report = { ...ofFile, ...reportOfRows(collection, table.drafts, done) };
  if (!catalogue || !options.dryRun) return report;

  const planned = plan.steps.map(({ after }) => after);
  return { ...report, withoutEntryCount: await catalogue.countWithoutEntry(portal.db, reader, planned) };
}
