import { z } from 'zod';
import { importResult } from './imports.ts';

const tally = z.object({
  added: z.number(),
  /** Here already, or imported before and deleted since. */
  unchanged: z.number(),
  leftOut: z.number(),
});
export type Tally = z.infer<typeof tally>;

/** A problem's `row` is its document's place in the file, from 1. Row 0 is the file as a whole. */
export const firestoreImport = importResult.extend({
  ...tally.shape,
  collections: z.array(tally.extend({ name: z.string() })),
});
export type FirestoreImport = z.infer<typeof firestoreImport>;
