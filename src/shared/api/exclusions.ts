import { z } from 'zod';
import { EXCLUDING_COLLECTIONS, EXCLUSION_KINDS } from '../exclusions.ts';

export const excludingCollection = z.enum(EXCLUDING_COLLECTIONS);
export type ExcludingCollection = z.infer<typeof excludingCollection>;

/** What one watch is never to match again. */
export const excluded = z.object({
  kind: z.enum(EXCLUSION_KINDS),
  text: z.string().describe("The victim's name, the vendor and product, the CVE, the phrase or the headline"),
});
export type Excluded = z.infer<typeof excluded>;

export const exclusionChoice = excluded.extend({
  alerts: z.number().describe('How many alerts it withdraws'),
  warning: z.string().nullable().describe('Set if the watch would then miss what it is there for'),
});
export type ExclusionChoice = z.infer<typeof exclusionChoice>;

export const exclusion = excluded.extend({
  id: z.string(),
  watchCollection: excludingCollection,
  watchId: z.string(),
  at: z.string(),
  by: z.string(),
});
export type Exclusion = z.infer<typeof exclusion>;

export const addedExclusion = exclusion.extend(exclusionChoice.shape);
export type AddedExclusion = z.infer<typeof addedExclusion>;
