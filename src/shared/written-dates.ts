/** The UTC day of an ISO 8601 day or UTC time, as the portal shows it: '24/12/2026'. */
export function writtenDay(iso: string): string {
  return iso.slice(0, 10).split('-').reverse().join('/');
}

/** '24/12/2026 16:40', from an ISO 8601 time in UTC. */
export function writtenMinute(iso: string): string {
  return `${writtenDay(iso)} ${iso.slice(11, 16)}`;
}

/** 'from 24/12/2026 to 26/12/2026', or 'on 24/12/2026'. Both days are included. */
export function writtenDays({ from, to }: { from: string; to: string }): string {
  const [first, last] = [writtenDay(from), writtenDay(to)];
  return first === last ? `on ${first}` : `from ${first} to ${last}`;
}
