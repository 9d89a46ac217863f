import { Refusal } from '#server/platform/refusal.ts';
import type { ImportQuestion, RowRemark, SpreadsheetImport } from '#shared/api/imports.ts';
import type { Column, WatchCollection } from '#shared/watches/kinds.ts';
import { countsOf } from './carry-out.ts';
import type { SheetChoice } from './choose-sheets.ts';
import type { Draft, Origin } from './layouts/layout.ts';
import type { Decided, Plan } from './plan.ts';
import { bodyOf } from './read-table.ts';
import { shownWatch } from './shown-watch.ts';
import { TOP_ROWS } from './spreadsheet/sheet.ts';

const REMARKS_LISTED = 1000;
const QUESTIONS_LISTED = 100;
const CANDIDATES_LISTED = 5;
const ROWS_SHOWN = 20;

type FileReport = Pick<SpreadsheetImport, 'sheets' | 'mainSheet' | 'headerRow' | 'columns' | 'fields'>;

/** How the file was read. */
export function reportOfFile(
  { main: { sheet, header }, all }: { main: SheetChoice; all: SheetChoice[] },
  columns: Record<string, Column>,
): FileReport {
  const widths = [header, ...sheet.rows.slice(0, TOP_ROWS)].map(
    ({ cells }) => cells.findLastIndex(Boolean) + 1,
  );
  return {
    sheets: all.flatMap((choice) => {
      const {
        sheet: { name, rows },
        reason,
      } = choice;
      return name === undefined
        ? []
        : { name, rows: (reason ? rows : bodyOf(choice)).length, imported: !reason, reason };
    }),
    mainSheet: sheet.name,
    headerRow: header.number,
    columns: Array.from({ length: Math.max(...widths) }, (_, index) => ({
      heading: header.cells[index] ?? '',
      field: header.fields[index] ?? null,
    })),
    fields: Object.entries(columns).map(([field, { label, required = false }]) => ({
      field,
      label,
      required,
    })),
  };
}

/** What became of its rows. */
export function reportOfRows(
  collection: WatchCollection,
  rows: Draft[],
  plan: Plan,
): Omit<SpreadsheetImport, keyof FileReport | 'encoding'> {
  const { steps, faults, questions } = plan;
  const warnings = steps.flatMap(({ at, warnings: own }) => own.map((message) => ({ at, message })));
  const asked = questions
    .toSorted((one, other) => inFileOrder(one.draft, other.draft))
    .slice(0, QUESTIONS_LISTED);
  return {
    ...countsOf(plan),
    problems: listed(faults.map(({ at, refusal }) => ({ at, message: refusal.message }))),
    problemCount: faults.length,
    warnings: listed(warnings),
    warningCount: warnings.length,
    questions: asked.flatMap((question) => unlessRefused(() => questionOf(collection, question))),
    questionCount: questions.length,
    needsDateOrder: faults.some(({ refusal }) => refusal.details.needsDateOrder),
    preview: previewOf(collection, rows, plan),
  };
}

function inFileOrder({ at: one }: { at: Origin }, { at: other }: { at: Origin }): number {
  return one.sheetNumber - other.sheetNumber || one.row - other.row;
}

function listed(remarks: { at: Origin; message: string }[]): RowRemark[] {
  const first = remarks.sort(inFileOrder).slice(0, REMARKS_LISTED);
  return first.map(({ at: { sheet, row }, message }) => ({ sheet, row, message }));
}

/** A row that is no valid watch can't be shown as one. It is among the problems. */
function unlessRefused<Shown>(show: () => Shown): Shown[] {
  try {
    return [show()];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function questionOf(collection: WatchCollection, question: Decided): ImportQuestion {
  const { draft, key, reason, candidates, decision, chosen, answered } = question;
  // A site's row may have no position, and can then be shown only with a candidate's.
  const { latitude, longitude } = candidates[0] ?? draft.fields;
  return {
    sheet: draft.at.sheet,
    row: draft.at.row,
    ...shownWatch(collection, { latitude, longitude, ...draft.fields }, draft.city),
    key,
    reason,
    candidates: candidates
      .slice(0, CANDIDATES_LISTED)
      .map((watch) => ({ id: watch.id, ...shownWatch(collection, watch) })),
    decision,
    watchId: chosen?.id,
    answered,
  };
}

/** The first good rows, in the form in which they are stored. */
function previewOf(
  collection: WatchCollection,
  rows: Draft[],
  { steps, faults }: Plan,
): SpreadsheetImport['preview'] {
  const faulty = new Set(faults.map(({ at }) => at));
  const shown = rows.filter(({ at }) => !faulty.has(at)).slice(0, ROWS_SHOWN);
  return shown.flatMap(({ at, fields, city }) => {
    const planned = steps.find((step) => step.at === at)?.after.watch;
    return unlessRefused(() => ({
      sheet: at.sheet,
      row: at.row,
      ...shownWatch(collection, { ...planned, ...fields }, city),
    }));
  });
}
