/** The `source` of an event that one of our own staff reported. */
export const STAFF_REPORT = 'Staff report';

/** An admin can give a source the same name, but what a source lists has no reporter. */
export function isStaffReport(event: { id: string; source?: unknown; reportedBy?: unknown }): boolean {
  return event.source === STAFF_REPORT && typeof event.reportedBy === 'string';
}
