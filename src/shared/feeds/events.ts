export const EVENT_CATEGORIES = [
  'Biological origin',
  'Critical infrastructure',
  'Social incident',
  'Ecological disaster',
  'Explosion',
  'Fire',
  'Geological',
  'Hydrological',
  'Industrial',
  'Nuclear accidents',
  'Other',
  'Risk alert',
  'Traffic incident',
  'Weather',
] as const;
export type EventCategory = (typeof EVENT_CATEGORIES)[number];

/** An unknown category is drawn and filtered as Other. */
export function knownCategory(category: unknown): EventCategory {
  return EVENT_CATEGORIES.find((known) => known === category) ?? 'Other';
}

/** The one scale on which every event is placed, beside its source's own words. Lowest first. */
export const SEVERITY_LEVELS = ['minor', 'moderate', 'severe', 'extreme'] as const;
export type SeverityLevel = (typeof SEVERITY_LEVELS)[number];

export function isAtLeast(level: SeverityLevel, threshold: SeverityLevel): boolean {
  return SEVERITY_LEVELS.indexOf(level) >= SEVERITY_LEVELS.indexOf(threshold);
}

/** The `source` of an event that one of our own staff reported. */
export const STAFF_REPORT = 'Staff report';

/** An admin can give a source the same name, but what a source lists has no reporter. */
export function isStaffReport(event: { id: string; source?: unknown; reportedBy?: unknown }): boolean {
  return event.source === STAFF_REPORT && typeof event.reportedBy === 'string';
}

interface EventTimes {
  date: string;
  arrivedAt?: string;
  ongoing?: boolean;
  activeUntil?: string;
}

/** Tells whether an event was going on at some time in the span. One without a date counts from when it arrived. */
export function wasActive(from: string, to: string): (event: EventTimes) => boolean {
  return ({ date, arrivedAt, ongoing, activeUntil = '' }) => {
    const start = arrivedAt ?? date;
    return start <= to && (ongoing === true || start >= from || activeUntil >= from);
  };
}
