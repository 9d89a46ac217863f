/** The geo-political subsection whose list begins with what is coming. */
export const UPCOMING_EVENTS = 'upcoming-events';
export const DAYS_AHEAD = 30;

/** The reader's own today and the days after it, as YYYY-MM-DD. */
export function upcomingDays(now: Date): string[] {
  return Array.from({ length: DAYS_AHEAD + 1 }, (_, ahead) =>
    new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + ahead)).toISOString().slice(0, 10),
  );
}
