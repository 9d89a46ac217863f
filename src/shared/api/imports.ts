import { z } from 'zod';
import { DECISIONS } from '../spreadsheets.ts';

export const importResult = z.object({
  added: z.number(),
  updated: z.number(),
  /** Rows are numbered as a spreadsheet or an editor shows them. */
  problems: z.array(z.object({ row: z.number(), message: z.string() })),
});
export type ImportResult = z.infer<typeof importResult>;

/** How to read 03/04/2026 and the like, when no other date in the file settles it. */
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A parameter that may be given several times. */
function repeated(text: z.ZodString): z.ZodType<string[], string | string[]> {
  return z.union([text.transform((one) => [one]), z.array(text)]);
}

export const spreadsheetOptions = z.object({
  mapping: z
    .string()
    .max(4000)
    .optional()
    .describe(
      'The field of each column from A onwards: name,,latitude,-. Empty keeps it in `extra`, - drops it',
    ),
  headerRow: z.coerce.number().int().min(0).optional().describe('0 says that the file has no headings'),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  encoding: z
    .string()
    .max(40)
    .optional()
    .describe('Of a text file, such as windows-1250. Otherwise it is detected'),
  sheet: repeated(z.string()).optional().describe('A sheet to import, by name. Otherwise those that fit are'),
  answer: repeated(z.string())
    .optional()
    .describe("A question's key, then =add, =skip, =update or =update:<the watch's id>"),
  unanswered: z.enum(DECISIONS).optional().describe('The answer to all other questions'),
});
export type SpreadsheetOptions = z.infer<typeof spreadsheetOptions>;

/** Only a workbook's rows have a `sheet`. */
const origin = { sheet: z.string().optional(), row: z.number() };
const remark = z.object({ ...origin, message: z.string() });
export type RowRemark = z.infer<typeof remark>;

const texts = z.record(z.string(), z.string());
/** A watch by field, and its other columns by heading. */
const shown = { values: texts, extra: texts };

const question = z.object({
  ...origin,
  ...shown,
  key: z.string(),
  reason: z.string(),
  /** The stored watches that the row may be. */
  candidates: z.array(z.object({ id: z.string(), ...shown })),
  decision: z.enum(DECISIONS),
  /** The candidate that is updated. */
  watchId: z.string().optional(),
  answered: z.boolean(),
});
export type ImportQuestion = z.infer<typeof question>;

export const spreadsheetImport = importResult.extend({
  unchanged: z.number(),
  /** Stored trips that became part of another. */
  merged: z.number(),
  /** The rows that were left out: the first thousand. */
  problems: z.array(remark),
  problemCount: z.number(),
  /** About rows that were imported: the first thousand. */
  warnings: z.array(remark),
  warningCount: z.number(),
  /** In a preview of products: those that match no known-exploited vulnerability. Null while there is no catalogue. */
  withoutEntryCount: z.number().nullable().optional(),
  /** The first hundred. */
  questions: z.array(question),
  questionCount: z.number(),
  /** The character set that a text file was read in. Null for a workbook. */
  encoding: z.string().nullable(),
  /** Every sheet of a workbook. `reason` says why one was not imported. */
  sheets: z.array(
    z.object({ name: z.string(), rows: z.number(), imported: z.boolean(), reason: z.string().optional() }),
  ),
  /** The sheet that `headerRow` and `columns` describe. */
  mainSheet: z.string().optional(),
  /** 0 when the file has no headings. */
  headerRow: z.number(),
  /** Every column from A onwards, so that their fields joined by commas are a `mapping`. */
  columns: z.array(z.object({ heading: z.string(), field: z.string().nullable() })),
  fields: z.array(z.object({ field: z.string(), label: z.string(), required: z.boolean() })),
  /** The first good rows as they were understood, which includes what was looked up for a city. */
  preview: z.array(z.object({ ...origin, ...shown })),
  /** True when some rows wait for a `dateOrder`. */
  needsDateOrder: z.boolean(),
});
export type SpreadsheetImport = z.infer<typeof spreadsheetImport>;
