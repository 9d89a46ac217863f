const ISO_DAY = /^\d{4}-\d{2}-\d{2}$/;
const ISO_INSTANT = /^\d{4}-\d{2}-\d{2}T\d{2}:\d{2}(:\d{2}(\.\d+)?)?(Z|[+-]\d{2}:\d{2})$/;

const utcDay = new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', dateStyle: 'short' });
const utcTime = new Intl.DateTimeFormat('en-GB', { timeZone: 'UTC', timeStyle: 'short' });

/**
 * '24/12/2026 16:40', in UTC. A pushed item's date is free text, and a browser would guess at its zone
 * and at the order of day and month, so anything but ISO 8601 is shown as it came.
 */
export function formatDate(text: string): string {
  const date = new Date(text);
  if (Number.isNaN(date.getTime())) return text;
  if (ISO_DAY.test(text)) return utcDay.format(date);
  return ISO_INSTANT.test(text) ? `${utcDay.format(date)} ${utcTime.format(date)}` : text;
}

/** As `formatDate`, naming the zone where it is known: '24/12/2026 16:40 UTC'. */
export function formatUtc(text: string): string {
  const formatted = formatDate(text);
  return formatted !== text && ISO_INSTANT.test(text) ? `${formatted} UTC` : formatted;
}

/** '24/12/2026 to 28/12/2026', or the one day. */
export function formatDays({ from, to }: { from: string; to: string }): string {
  return from === to ? formatDate(from) : `${formatDate(from)} to ${formatDate(to)}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-GB');
}

export function formatTitle(title: string | null | undefined): string {
  return title?.trim() || 'Untitled';
}
