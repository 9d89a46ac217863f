import type { BriefIssue, IssueFigure, IssueTrend } from './api/brief-issues.ts';
import { counted } from './text.ts';

// What an issue's sheet, Word file and mail have in common, so that they say the same.

export const ISSUE_HEADINGS = {
  judgements: 'Key judgements',
  done: 'What we did',
  trends: 'Trends, week by week',
} as const;

export function issueName({ number }: Pick<BriefIssue, 'number'>): string {
  return `Brief No. ${number}`;
}

function written(time: number | string, parts: Intl.DateTimeFormatOptions): string {
  return new Date(time).toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
}

/** '24 December 2026'. Readers outside the portal may not know that its dates put the day first. */
function longDay(time: number | string): string {
  return written(time, { dateStyle: 'long' });
}

/** '24 Dec' */
export function shortDay(iso: string): string {
  return written(iso, { day: 'numeric', month: 'short' });
}

export function periodOf({ from, to }: Pick<BriefIssue, 'from' | 'to'>): string {
  // A period that ends at midnight does not include the day that begins then.
  return `${longDay(from)} to ${longDay(Date.parse(to) - 1)}`;
}

export function imprintOf(issue: Pick<BriefIssue, 'issuedAt' | 'issuedBy' | 'withheld'>): string {
  const since = issue.withheld ? `; ${counted(issue.withheld, 'line')} since removed` : '';
  return `Issued on ${longDay(issue.issuedAt)} by ${issue.issuedBy}${since}`;
}

export function isUrgent({ id, count }: IssueFigure): boolean {
  return id === 'overdue' && count > 0;
}

/** Those that are named, and how many are not. */
export function examplesOf({ count, examples }: IssueFigure): string[] {
  const unnamed = count - examples.length;
  return examples.length > 0 && unnamed > 0
    ? [...examples, `and ${unnamed.toLocaleString('en-GB')} more`]
    : examples;
}

/** For the two ends of a chart: 'Week of 7 Nov', '26 Dec'. */
export function endsOf({ weeks }: IssueTrend): [first: string, last: string] {
  const days = weeks.map(({ from }) => shortDay(from));
  return [`Week of ${days.at(0)}`, `${days.at(-1)}`];
}

/** The last week's count, and how it compares: 12, 'up from 9'. */
export function latestOf({ weeks }: IssueTrend): { count: number; change: string } {
  const [before = 0, count = 0] = weeks.slice(-2).map((week) => week.count);
  if (count === before) return { count, change: 'no change' };
  return { count, change: `${count > before ? 'up' : 'down'} from ${before.toLocaleString('en-GB')}` };
}
