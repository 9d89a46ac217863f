import { DAY } from '#server/platform/time.ts';
import type { BriefQuery } from '#shared/api/briefs.ts';

/** ISO 8601 times in UTC. `to` is not included. */
export interface Span {
  from: string;
  to: string;
}

export function spanOf({ period, date }: BriefQuery): Span {
  const end = date ? Date.parse(date) + DAY : Date.now();
  const start = end - (period === 'week' ? 7 : 1) * DAY;
  return { from: new Date(start).toISOString(), to: new Date(end).toISOString() };
}

export function lastDayOf({ to }: Span): string {
  return new Date(Date.parse(to) - 1).toISOString().slice(0, 10);
}
