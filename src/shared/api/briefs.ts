import { z } from 'zod';
import { SEVERITY_LEVELS } from '../feeds/severity-levels.ts';
import { TLP_LEVELS } from '../tlp.ts';

export const briefQuery = z.object({
  period: z.enum(['day', 'week']).default('day'),
  date: z.iso
    .date()
    .refine((day) => day >= '1970' && day < '3000', { error: 'must be in the years 1970 to 2999' })
    .optional()
    .describe('The last UTC day that it covers. Without one, it ends now'),
});
export type BriefQuery = z.infer<typeof briefQuery>;

const briefLine = z.object({
  id: z.string(),
  title: z.string(),
  detail: z.string(),
  tlp: z.enum(TLP_LEVELS),
  level: z.enum(SEVERITY_LEVELS).optional(),
  address: z.string().optional().describe('A path in the portal'),
  link: z.string().nullish().describe('An http or https address outside it'),
});
export type BriefLine = z.infer<typeof briefLine>;

const briefSection = z.object({
  id: z.enum(['alerts', 'events', 'advice', 'exploited', 'victims', 'cyber_news', 'geo_news', 'articles']),
  title: z.string(),
  /** The weightiest first. A long section is cut. */
  lines: z.array(briefLine),
  total: z.number().describe('How many lines there would be, were none cut or withheld'),
  withheld: z.number().describe('How many are marked above the ceiling'),
  address: z
    .string()
    .optional()
    .describe('Where the portal shows the rest. A section without one is never cut'),
});
export type BriefSection = z.infer<typeof briefSection>;

export const brief = z.object({
  from: z.string(),
  to: z.string().describe('Not included'),
  tlp: z.enum(TLP_LEVELS).describe('The highest marking among its lines'),
  sections: z.array(briefSection),
});
export type Brief = z.infer<typeof brief>;
