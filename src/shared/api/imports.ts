import { z } from 'zod';

export const importResult = z.object({
  added: z.number(),
  updated: z.number(),
  /** Rows are numbered as a spreadsheet or an editor shows them. */
  problems: z.array(z.object({ row: z.number(), message: z.string() })),
});
export type ImportResult = z.infer<typeof importResult>;
