export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Times are stored as ISO 8601 text in UTC, which sorts and compares alike in both databases. */
export function timestamp(offsetMs = 0): string {
  return new Date(Date.now() + offsetMs).toISOString();
}
