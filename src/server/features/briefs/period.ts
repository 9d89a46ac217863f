import { DAY } from '#server/platform/time.ts';
import type { BriefQuery, BriefSection } from '#shared/api/briefs.ts';
import { type Span, spanIn } from '#shared/briefs.ts';

/** Where a section is cut. */
export const MOST_LINES = 25;

export interface Period extends Span {
  /** Also includes what is dated within it but did not arrive as news then. Ask's questions about a time want both. */
  orDated?: boolean;
  /** The reader's. UTC unless given. */
  timeZone?: string;
}

/** A section's lines, how many items it has in all, and how many of those are above the reader's ceiling. */
export type Listed = Pick<BriefSection, 'lines' | 'total' | 'withheld'>;

/** A moment as the reader's calendar and clock show it: '24/12/2026' and '16:40'. */
export function inZone(moment: string, timeZone = 'UTC'): { day: string; time: string } {
  const date = new Date(moment);
  return {
    day: date.toLocaleDateString('en-GB', { timeZone }),
    time: date.toLocaleTimeString('en-GB', { timeZone, timeStyle: 'short' }),
  };
}

export function spanOf({ period, date, span }: BriefQuery): Span {
  const exact = span && spanIn(span);
  if (exact) return exact;
  const end = date ? Date.parse(date) + DAY : Date.now();
  const start = end - (period === 'week' ? 7 : 1) * DAY;
  return { from: new Date(start).toISOString(), to: new Date(end).toISOString() };
}
