import { z } from 'zod';

export const runResult = z.object({
  /** `unchanged` when the source had nothing new. */
  status: z.enum(['ok', 'unchanged', 'failed']),
  read: z.number(),
  added: z.number(),
  updated: z.number(),
  /** Items that could not be stored. The warnings say why. */
  skipped: z.number(),
  error: z.string().nullable(),
  warnings: z.array(z.string()),
});
export type RunResult = z.infer<typeof runResult>;
