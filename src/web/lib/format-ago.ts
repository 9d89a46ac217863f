import { useEffect, useState } from 'react';

const MINUTE = 60_000;
const UNITS = [
  ['day', 24 * 60 * MINUTE],
  ['hour', 60 * MINUTE],
  ['minute', MINUTE],
] as const;

const relative = new Intl.RelativeTimeFormat('en');

/** "4 minutes ago", "in 2 hours", or "just now" within a minute either way. Empty for what is not a time. */
export function formatAgo(iso: string, now: number | Date): string {
  const ahead = Date.parse(iso) - Number(now);
  if (Number.isNaN(ahead)) return '';
  for (const [unit, length] of UNITS) {
    if (Math.abs(ahead) >= length) return relative.format(Math.trunc(ahead / length), unit);
  }
  return 'just now';
}

/** The time in milliseconds, renewed often enough to keep "4 minutes ago" true. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE / 4);
    return () => clearInterval(timer);
  }, []);
  return now;
}
