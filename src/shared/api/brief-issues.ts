import { z } from 'zod';
import { ISSUE_SECTIONS } from '../brief-issues.ts';
import { SEVERITY_LEVELS } from '../feeds/events.ts';
import { TLP_LEVELS } from '../tlp.ts';

// Every text is plain, on one line, and within `ISSUE_LIMITS`.

export const issueLine = z.object({
  id: z.string(),
  title: z.string(),
  detail: z.string().describe('Its sources, or whom it touches. May be empty'),
  comment: z.string().describe("The analyst's. May be empty"),
  level: z.enum(SEVERITY_LEVELS).optional(),
  address: z
    .string()
    .optional()
    .describe('A path in the portal, which the reader role may be unable to open'),
  link: z.string().optional().describe('An http or https address outside it'),
});
export type IssueLine = z.infer<typeof issueLine>;

const issueSection = z.object({ id: z.enum(ISSUE_SECTIONS), title: z.string(), lines: z.array(issueLine) });
export type IssueSection = z.infer<typeof issueSection>;

/** One figure of "What we did": 4, 'Incidents handled'. */
const issueFigure = z.object({
  id: z.enum(['handled', 'fixed', 'overdue']),
  label: z.string(),
  count: z.number(),
  examples: z.array(z.string()).describe('The first few. None in an issue marked below TLP:AMBER'),
});
export type IssueFigure = z.infer<typeof issueFigure>;

const issueTrend = z.object({
  id: z.string(),
  title: z.string(),
  weeks: z
    .array(z.object({ from: z.string().describe('Its first day'), count: z.number() }))
    .describe('Up to eight, the oldest first. The last ends with the period'),
});
export type IssueTrend = z.infer<typeof issueTrend>;

/** A draft's preview has the same form, with the number and the time that it would get. */
export const briefIssue = z.object({
  number: z.number(),
  title: z.string(),
  from: z.string().describe('When the period starts, in ISO 8601'),
  to: z.string().describe('When it ends'),
  tlp: z.enum(TLP_LEVELS),
  issuedAt: z.string(),
  issuedBy: z.string().describe('A name'),
  judgements: z.array(z.string()),
  sections: z.array(issueSection).describe('Only those that have lines'),
  done: z.array(issueFigure).describe('What we did: three figures'),
  trends: z.array(issueTrend).describe('Up to four'),
  withheld: z
    .number()
    .optional()
    .describe('How many lines are gone, since their articles may no longer be in it'),
});
export type BriefIssue = z.infer<typeof briefIssue>;

export const byIssueNumber = z.object({ number: z.coerce.number().pipe(z.int32().positive()) });

export const issueSummary = briefIssue
  .pick({ number: true, title: true, from: true, to: true, tlp: true, issuedAt: true, issuedBy: true })
  .extend({ lead: z.string().describe('Its first key judgement'), mayWithdraw: z.boolean() });
export type IssueSummary = z.infer<typeof issueSummary>;
