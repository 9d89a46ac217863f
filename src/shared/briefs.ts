import { STORY_FEEDS } from './feeds/kinds.ts';
/** ISO 8601 times in UTC. `to` is not included. */
export interface Span {
  from: string;
  to: string;
}

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

/** For an address: an ISO 8601 interval, which is two times with a slash between them. */
export function spanText({ from, to }: Span): string {
  return `${from}/${to}`;
}

export function spanIn(text: string): Span | undefined {
  const times = text.split('/');
  if (times.length !== 2 || !times.every((time) => TIME.test(time) && !Number.isNaN(Date.parse(time))))
    return undefined;
  const [from = '', to = ''] = times.map((time) => new Date(time).toISOString());
  return from <= to ? { from, to } : undefined;
}

const WEEK_MS = 7 * 24 * 60 * 60_000;

export function isWeekly({ from, to }: Span): boolean {
  return Date.parse(to) - Date.parse(from) === WEEK_MS;
}

interface Counted {
  lines: { count?: number }[];
  total: number;
  withheld: number;
}

/** How many of a section's items were cut for length, not counting those above the ceiling. */
export function countUnlisted({ lines, total, withheld }: Counted): number {
  return lines.reduce((left, { count = 1 }) => left - count, total - withheld);
}

const NOUNS: Record<string, string> = {
  victims: 'victim',
  ...Object.fromEntries(STORY_FEEDS.map((feed) => [feed, 'headline'])),
};

/** '12', '12 more', or '12 more victims' in a section whose lines stand for several items each. */
export function writtenCount({ id }: { id: string }, count: number, more?: 'more'): string {
  const noun = NOUNS[id] && `${NOUNS[id]}${count === 1 ? '' : 's'}`;
  return [count.toLocaleString('en'), more, noun].filter(Boolean).join(' ');
}
