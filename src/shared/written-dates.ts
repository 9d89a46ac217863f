// The portal writes every date day first and in UTC: on screens, in mail and in Ask's answers.

const ISO_DAY = /^\d{4}-\d{2}-\d{2}$/;
const ISO_INSTANT = /^\d{4}-\d{2}-\d{2}T\d{2}:\d{2}(:\d{2}(\.\d+)?)?(Z|[+-]\d{2}:\d{2})$/;

/** Both days are included. */
interface Days {
  from: string;
  to: string;
}

/** '24/12/2026', from an ISO 8601 day or UTC time. */
export function writtenDay(iso: string): string {
  return iso.slice(0, 10).split('-').reverse().join('/');
}

/** '24/12/2026 16:40:05', from an ISO 8601 time in UTC. */
export function writtenSecond(iso: string): string {
  return `${writtenDay(iso)} ${iso.slice(11, 19)}`;
}

/**
 * '24/12/2026 16:40', or the day alone. A pushed item's date is free text, whose zone and order of day and
 * month could only be guessed, so anything but ISO 8601 is shown as it came.
 */
export function writtenDate(text: string): string {
  const date = new Date(text);
  if (Number.isNaN(date.getTime())) return text;
  if (ISO_DAY.test(text)) return writtenDay(text);
  if (!ISO_INSTANT.test(text)) return text;
  const utc = date.toISOString();
  return `${writtenDay(utc)} ${utc.slice(11, 16)}`;
}

/** As `writtenDate`, naming the zone where it is known: '24/12/2026 16:40 UTC'. */
export function writtenUtc(text: string): string {
  const written = writtenDate(text);
  return written !== text && ISO_INSTANT.test(text) ? `${written} UTC` : written;
}

/** For a label: '24/12/2026 to 26/12/2026', or the one day. */
export function writtenRange({ from, to }: Days): string {
  return from === to ? writtenDay(from) : `${writtenDay(from)} to ${writtenDay(to)}`;
}

/** For a sentence: 'from 24/12/2026 to 26/12/2026', or 'on 24/12/2026'. */
export function writtenDays({ from, to }: Days): string {
  const [first, last] = [writtenDay(from), writtenDay(to)];
  return first === last ? `on ${first}` : `from ${first} to ${last}`;
}
