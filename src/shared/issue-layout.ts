import type { BriefIssue, IssueFigure, IssueTrend } from './api/brief-issues.ts';

// What an issue's sheet, Word file and mail have in common, so that they say the same.

export const ISSUE_HEADINGS = {
  judgements: 'Key judgements',
  done: 'What we did',
  trends: 'Trends, week by week',
} as const;

/** What an issue is meant to fit. */
export const ISSUE_PAGES = 2;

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

export function imprintOf({ issuedAt, issuedBy }: Pick<BriefIssue, 'issuedAt' | 'issuedBy'>): string {
  return `Issued on ${longDay(issuedAt)} by ${issuedBy}`;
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

/** The last week's count, and how it compares: 12, 'up from 9'. */
export function latestOf({ weeks }: IssueTrend): { count: number; change: string } {
  const [before = 0, count = 0] = weeks.slice(-2).map((week) => week.count);
  if (count === before) return { count, change: 'no change' };
  return { count, change: `${count > before ? 'up' : 'down'} from ${before.toLocaleString('en-GB')}` };
}

/** Each size of type in points, and how much text two pages take in it. */
const TYPE_SIZES = [
  [10, 4300],
  [9.5, 5100],
  [9, 5900],
  [8.5, 6900],
] as const;
const SMALLEST_TYPE = 8;
/** The space around a line or a judgement, and the unused end of its last row, as so many characters. */
const SPACING = 120;

/** In points. A fuller issue is set in smaller type, so that it keeps to its pages. */
export function typeSizeOf({ judgements, sections }: BriefIssue): number {
  const lines = sections.flatMap((section) => section.lines);
  const texts = [...judgements, ...lines.map(({ title, detail, comment }) => title + detail + comment)];
  const length = texts.join('').length + SPACING * (texts.length + sections.length);
  return TYPE_SIZES.find(([, most]) => length <= most)?.[0] ?? SMALLEST_TYPE;
}
