import { useEffect, useState } from 'react';

export function formatCount(count: number): string {
  return count.toLocaleString('en-GB');
}

/** "1 alert", "2 alerts". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

export function formatTitle(title: string | null | undefined): string {
  return title?.trim() || 'Untitled';
}

const MINUTE = 60_000;
export const DAY_MS = 24 * 60 * MINUTE;
/** Each unit, its length, and how many of it there must be: "45 days ago" says more than "1 month ago". */
const UNITS = [
  ['year', 365.25 * DAY_MS, 2],
  ['month', 30.44 * DAY_MS, 2],
  ['day', DAY_MS, 1],
  ['hour', 60 * MINUTE, 1],
  ['minute', MINUTE, 1],
] as const;

const relative = new Intl.RelativeTimeFormat('en');

/** "4 minutes ago", "in 2 hours", or "just now" within a minute either way. Empty for what is not a time. */
export function formatAgo(iso: string, now: number | Date): string {
  const ahead = Date.parse(iso) - Number(now);
  if (Number.isNaN(ahead)) return '';
  for (const [unit, length, least] of UNITS) {
    if (Math.abs(ahead) >= least * length) return relative.format(Math.trunc(ahead / length), unit);
  }
  return 'just now';
}

/** The time in milliseconds, renewed often enough to keep "4 minutes ago" true. */
export function useNow(everyMs = MINUTE / 4): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

/**
 * An event's reason begins with the event, so that it can stand alone in a message. Under the alert's title
 * that only repeats it: "Flood, 5 km from Depot" becomes "5 km from Depot".
 */
export function reasonUnderTitle(reason: string, title: string): string {
  if (!title || !reason.startsWith(title)) return reason;
  const rest = reason.slice(title.length);
  if (rest.startsWith(', ')) return rest.slice(2);
  return rest.startsWith(' in ') ? `In ${rest.slice(4)}` : reason;
}
