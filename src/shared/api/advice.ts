import { z } from 'zod';

export const government = z.enum(['uk', 'us', 'canada', 'australia']);
export type Government = z.infer<typeof government>;

/** What one government advises for one country. */
export const advice = z.object({
  government,
  /** ISO 3166-1 alpha-2. */
  country: z.string(),
  /** 1 normal precautions, 2 increased caution, 3 essential travel only, 4 do not travel. */
  level: z.number().int().min(1).max(4),
  /** The government's own words for it. */
  wording: z.string(),
  /** Whether stricter advice applies to parts of the country. */
  regional: z.boolean(),
  reasons: z
    .array(z.string())
    .optional()
    .describe("The government's own statements of why, and of where it is stricter"),
  updatedAt: z.string().nullable(),
  link: z.string().nullable(),
});
export type Advice = z.infer<typeof advice>;

export const adviceChange = advice.pick({ government: true, country: true, link: true }).extend({
  from: advice.shape.level,
  /** The same as `from` when the UK changes its warnings for parts of a country. */
  to: advice.shape.level,
  fromWording: z.string(),
  toWording: z.string(),
  changedAt: z.string(),
});
export type AdviceChange = z.infer<typeof adviceChange>;

/** What a government's note says against travel to parts of a country. */
export const warning = z.object({
  level: advice.shape.level,
  /** `stated` does not say whether it is new. */
  stance: z.enum(['new', 'stated', 'standing', 'lifted']),
  /** Both in the note's own words. */
  places: z.string(),
  except: z.string(),
});
export type Warning = z.infer<typeof warning>;
