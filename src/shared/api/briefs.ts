import { z } from 'zod';
import { spanIn } from '../briefs.ts';
import { SEVERITY_LEVELS } from '../feeds/events.ts';
import { STORY_FEEDS } from '../feeds/kinds.ts';
import { TLP_LEVELS } from '../tlp.ts';

/** A feed's `brief` filter. */
export const briefSpan = z
  .string()
  .refine(spanIn, { error: 'must be two ISO 8601 times with a slash between them, the earlier first' })
  .describe(
    'A start and an end, as `2026-03-09T07:00:00Z/2026-03-10T07:00:00Z`: what the brief of that time holds',
  );

export const briefQuery = z.object({
  period: z.enum(['day', 'week']).default('day'),
  date: z.iso
    .date()
    .refine((day) => day >= '1970' && day < '3000', { error: 'must be in the years 1970 to 2999' })
    .optional()
    .describe('The last UTC day that it covers. Without one, it ends now'),
  span: briefSpan.optional(),
});
export type BriefQuery = z.infer<typeof briefQuery>;

const briefLine = z.object({
  id: z.string(),
  title: z.string(),
  detail: z.string(),
  tlp: z.enum(TLP_LEVELS),
  level: z.enum(SEVERITY_LEVELS).optional(),
  count: z.number().optional().describe('How many items it stands for, if not just one'),
  isNew: z.boolean().optional().describe('Of an incident: it was raised or reopened in the period'),
  alertIds: z.array(z.string()).optional().describe('Of an incident: the alerts that the line tells of'),
  address: z.string().optional().describe('A path in the portal'),
  link: z.string().nullish().describe('An http or https address outside it'),
});
export type BriefLine = z.infer<typeof briefLine>;

const briefSection = z.object({
  id: z.enum(['alerts', 'events', 'advice', 'exploited', 'victims', ...STORY_FEEDS, 'articles']),
  title: z.string(),
  /** The most important first. A long section is cut. */
  lines: z.array(briefLine),
  total: z.number().describe('How many items it has, with those that are cut or withheld'),
  withheld: z.number().describe('How many are marked above the ceiling'),
  address: z
    .string()
    .optional()
    .describe('The screen that lists the same items. A section without one is never cut'),
});
export type BriefSection = z.infer<typeof briefSection>;

export const brief = z.object({
  from: z.string(),
  to: z.string().describe('Not included'),
  tlp: z.enum(TLP_LEVELS).describe('The highest marking among its lines'),
  sections: z.array(briefSection),
});
export type Brief = z.infer<typeof brief>;
