/** The `source` of an event that one of our own staff reported. */
export const STAFF_REPORT = 'Staff report';

export function isStaffReport(event: { id: string; source?: unknown }): boolean {
  return event.source === STAFF_REPORT;
}
