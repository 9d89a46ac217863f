import { z } from 'zod';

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

export const spreadsheetOptions = z.object({
  mapping: z
    .string()
    .max(4000)
    .optional()
    .describe('The field of each column from A onwards, empty for an unused one: name,,latitude,longitude'),
  headerRow: z.coerce.number().int().min(0).optional().describe('0 says that the file has no headings'),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  encoding: z
    .string()
    .max(40)
    .optional()
    .describe('Of a text that is neither Unicode nor windows-1252, such as windows-1250'),
});
export type SpreadsheetOptions = z.infer<typeof spreadsheetOptions>;

export const spreadsheetImport = importResult.extend({
  unchanged: z.number(),
  /** `problems` lists the first thousand. */
  problemCount: z.number(),
  /** 0 when the file has no headings. */
  headerRow: z.number(),
  /** Every column from A onwards, so that their fields joined by commas are a `mapping`. */
  columns: z.array(z.object({ heading: z.string(), field: z.string().nullable() })),
  fields: z.array(z.object({ field: z.string(), label: z.string(), required: z.boolean() })),
  /** The first good rows as they were understood, by field, which includes what was looked up for a city. */
  preview: z.array(z.object({ row: z.number(), values: z.record(z.string(), z.string()) })),
  /** True when some rows wait for a `dateOrder`. */
  needsDateOrder: z.boolean(),
});
export type SpreadsheetImport = z.infer<typeof spreadsheetImport>;
